"""What `training.gpu` uses of CuPy, on the CPU: g++ compiles the real kernels against `warp.h`."""

import ctypes
import re
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace

import numpy as np

zeros, asarray, asnumpy = np.zeros, np.ascontiguousarray, np.asarray
cuda = SimpleNamespace(Device=lambda: SimpleNamespace(attributes={"MultiProcessorCount": 1}))


class RawModule:
    def __init__(self, code, options):
        for name in re.findall(r"__global__ void (?:\S+, WARPS\) )?(\w+)", code):
            code += f'extern "C" void run_{name}(int blocks, Argument *given) {{ launch({name}, blocks, given); }}\n'
        with tempfile.TemporaryDirectory() as folder:
            command = (
                "g++ -std=c++17 -O1 -w -shared -fPIC -fcf-protection=none -U_FORTIFY_SOURCE -x c++ - -include".split()
            )
            header, library = Path(__file__).with_name("warp.h"), Path(folder, "kernels.so")
            subprocess.run(
                [*command, header, "-o", library], input=f"#define read read_bits\n{code}", text=True, check=True
            )
            self.library = ctypes.CDLL(library)

    def get_function(self, name):
        def launch(grid, block, arguments):
            words = [each.ctypes.data if isinstance(each, np.ndarray) else int(each) for each in arguments]
            self.library[f"run_{name}"](grid[0], (ctypes.c_long * len(words))(*words))

        return launch
