"""What the real window costs: starting, resting, and drawing a large memory graph."""

import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import psutil

from large_library import make_library
from window.desktop import Desktop
from window.driving import Window

STARTS = 5
REST_S = 30
# Zooms the graph for five seconds, and counts the frames that were drawn.
ZOOM = """
const [canvas, done, until] = [document.querySelector("canvas"), arguments[0], performance.now() + 5000];
let frames = 0;
const step = () => {
  canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: frames++ % 20 < 10 ? 20 : -20, bubbles: true }));
  performance.now() < until ? requestAnimationFrame(step) : done(frames / 5);
};
step();
"""


def family(pid: int) -> list[psutil.Process]:
    """The program, and WebKit's processes."""
    return [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]


def memory_mb(pid: int) -> int:
    return sum(each.memory_full_info().pss for each in family(pid)) >> 20


def share_of_a_core(pid: int) -> float:
    def used() -> float:
        return sum(sum(each.cpu_times()[:2]) for each in family(pid))

    before = used()
    time.sleep(REST_S)
    return (used() - before) / REST_S


def start_s(desktop: Desktop, data: Path, usable: str) -> float:
    started = time.perf_counter()
    with Window(desktop, data) as window:
        window.find(usable)
        return time.perf_counter() - started


def draw_graph(desktop: Desktop, data: Path, nodes: int) -> None:
    graph = data.with_suffix(".yaml")
    making = f"segue-bench memory speed --memories {2 * nodes} --export".split()
    subprocess.run([*making, graph], check=True, stdout=subprocess.DEVNULL)
    subprocess.run(["segue", "--data-dir", data, "memory", "import", graph], check=True)
    with Window(desktop, data) as window:
        window.go("memory")
        started = time.perf_counter()
        window.find("[data-tab=graph]").click()
        window.find(f"[data-nodes='{nodes}'] canvas")
        print(f"{nodes} nodes appear after {time.perf_counter() - started:.1f} s")
        time.sleep(REST_S)
        print(f"zooming: {window.driver.execute_async_script(ZOOM):.0f} frames a second")


def main() -> None:
    with tempfile.TemporaryDirectory() as name, Desktop() as desktop:
        empty, large = Path(name) / "empty", Path(name) / "large"
        make_library(large, 100_000)
        starts = [
            (
                start_s(desktop, empty, "main h1"),
                start_s(desktop, large, "main button[title] strong"),
            )
            for _ in range(STARTS)
        ]
        bare, full = map(statistics.median, zip(*starts, strict=True))
        print(
            f"usable after {bare:.2f} s empty, {full:.2f} s with 100,000 tracks: {full / bare:.2f} times"
        )
        for data in (empty, large):
            with Window(desktop, data) as window:
                time.sleep(REST_S)
                print(
                    f"{data.name}, paused: {share_of_a_core(window.pid):.2%} of a core, {memory_mb(window.pid)} MB"
                )

        for nodes in (20, 2000):
            draw_graph(desktop, Path(name) / f"graph-{nodes}", nodes)


if __name__ == "__main__":
    main()
