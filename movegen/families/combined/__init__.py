"""Chess with any mixture of other rules. Each is a module here, with its compiled half in `kernels/`."""
