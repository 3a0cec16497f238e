"""A walk through every view, on a library whose names are markup."""

from programs import ROOT
from sounds import tone

MARKUP = "<img src=x onerror=alert(1)><b>{}</b>"
AXE = ROOT / "ui" / "node_modules" / "axe-core" / "axe.min.js"
RUN_AXE = """
axe.run({ resultTypes: ["violations"], preload: false }).then(({ violations }) => arguments[0](
  violations.filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`))));
"""


def attributes(window, name):
    return [each.get_attribute(name) for each in window.all(f"[{name}]")]


def visit_all(window):
    """Goes to each view in turn, and yields its name."""
    for view in attributes(window, "data-view"):
        window.go(view)
        window.find(f"[data-view={view}][aria-current]")
        yield view
    window.go("memory")
    for tab in attributes(window, "data-tab"):
        window.find(f"[data-tab={tab}]").click()
        yield f"memory: {tab}"
    window.go("settings")
    for section in attributes(window, "data-tab"):
        window.settings(section)
        yield section
    for place in ("Go to album", "Go to artist", "Sounds like this"):
        window.go("tracks")
        window.choose(MARKUP.format("title"), place)
        yield place
    window.click("Now Playing")
    yield "Now Playing"
    window.ask(MARKUP.format("request"))
    yield "an answer"


def test_markup_stays_text_and_axe_finds_nothing_serious(segue, music, open_window):
    names = {field: MARKUP.format(field) for field in ("title", "artist", "album", "genre")}
    track = tone(music / "a.flac", 330, 30, lyrics=MARKUP.format("lyrics"), **names)
    tone(music / "b.flac", 550, 30, title="Lantern")
    (music / "<img src=x>.mp3").write_bytes(b"not music")
    segue("import", music)
    segue("rate", track, "like")
    segue("rate", track, "save")
    segue("memory", "add", "I love " + MARKUP.format("memory"))
    window = open_window()
    window.script(AXE.read_text("utf-8"))
    window.go("tracks")
    window.play_row(names["title"])
    window.click("Queue", within="[data-player]")
    window.find("[data-queue] [data-title]", names["title"])

    problems = []
    for position, view in enumerate(visit_all(window)):
        window.set_theme(("light", "dark")[position % 2])
        window.gone("[role=status][aria-label=Loading]")
        assert not window.all("img[src=x], b, main [role=alert]"), view
        problems += [f"{view}: {each}" for each in window.driver.execute_async_script(RUN_AXE)]
    assert not problems, "\n".join(problems)
