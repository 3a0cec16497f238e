"""The chat model in the window."""

from selenium.webdriver import Keys

from chat_model import KEY, calls, fills, says
from loopback import as_json


def test_a_reply_is_safe_markdown_whose_titles_play(analysed, model, sink, open_window):
    hostile = f" ![]({model.url}/seen) <img src='{model.url}/seen'>".replace("'", "")
    model.script = [says(f"Start with **Ledger**.{hostile}")]
    window = open_window(env=sink.env)
    window.ask("Tin Harbor")
    window.find("[data-steps]", "42 tokens")
    window.find("[data-reply] strong button", "Ledger").click()
    window.find("[data-player] [data-title]", "Ledger")
    assert window.all("[data-reply] img") == []
    assert [call.path for call in model.calls] == ["/chat/completions"]


def test_a_tools_change_is_undone_with_a_click(analysed, model, open_window):
    like = calls("remember", about="track", name="Ledger", stars=5)
    model.script = [fills(intent="errand"), like, says("Noted.")]
    window = open_window()
    window.ask("qwzx plork")
    window.find("[data-reply]", "Noted.")
    assert analysed.titles("tracks", "--liked") == ["Ledger"]
    window.click("Undo")
    window.wait(lambda: analysed.titles("tracks", "--liked") == [])


def test_settings_apply_at_once_and_never_show_the_key(analysed, model, open_window):
    window = open_window(env={"SEGUE_LLM_API_KEY": KEY})
    window.settings("chat")
    window.type("main input[list]", Keys.END + "-2" + Keys.ENTER)
    window.wait(lambda: "-2" in analysed("config", "get", "llm.model")["value"])
    window.click("Test")
    window.find("main", "answered in")
    assert model.calls[-1].body["model"].endswith("-2")
    model.script = [as_json({"error": {"message": f"Wrong key {KEY}"}}, 401)]
    window.click("Test")
    window.find("main", "refused the key")
    assert KEY not in window.script("return document.documentElement.outerHTML")
