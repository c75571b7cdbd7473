"""Plot Elo against time, from the results files of matches between the same two engines at several time controls."""

import argparse
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from tenfold import TenfoldError
from tenfold.arena import results, statistics


def plot(matches: list[results.Results], path: Path) -> None:
    figure = Figure((6, 3.2), layout="constrained")
    first, second = (player.name for player in matches[0].settings.players)
    axes = figure.add_subplot(xscale="log", xlabel="Seconds, and increment", ylabel="Elo, with its 95% interval")
    axes.set_title(f"{first} against {second}, in {', '.join(matches[0].settings.variants)}", fontsize="medium")
    axes.axhline(0, color="grey", linewidth=0.5)
    ticks = {}
    for match in matches:
        if not (control := match.settings.players[0].control):
            raise TenfoldError("one of the matches was not played on a clock")
        most = statistics.MAX_ELO
        elo, low, high = (max(-most, min(statistics.elo(share), most)) for share in statistics.score(match.pairs()))
        axes.errorbar(control.seconds, elo, [[elo - low], [high - elo]], fmt="o", color="C0", capsize=4)
        ticks[control.seconds] = f"{control}\n{len(match.games)} games"
    axes.set_xticks(list(ticks), list(ticks.values()))
    axes.minorticks_off()
    axes.margins(x=0.15)
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(path, format="svg", metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("svg", type=Path, help="the file to write")
    parser.add_argument("results", type=Path, nargs="+", help="of `tenfold match`")
    args = parser.parse_args()
    try:
        plot(list(map(results.read, args.results)), args.svg)
    except TenfoldError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
