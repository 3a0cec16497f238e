"""Commands in the window, and from other programs to it."""


def test_the_sleep_timer_is_set_shown_and_cancelled_in_the_player_bar(analysed, sink, open_window):
    window = open_window(env=sink.env)
    window.invoke("play", tracks=[1, 2], start={"kind": "first"})
    window.click("Sleep timer")
    window.click("Stop in 30 min")
    window.find("[data-sleep] time", "29:").click()
    window.click("Cancel the timer")
    window.gone("[data-sleep]")
    assert window.invoke("player_status")["sleep"] is None

    window.set_language("zh")
    window.invoke("toggle_playback")
    window.click("定时停止")
    window.click("播完这首后停止")
    window.find("[data-sleep]", "播完这首")
