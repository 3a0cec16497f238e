"""Explore, and the graph's settings."""

from neo4j_server import PASSWORD


def test_a_neighbour_plays_on_a_click_and_can_become_the_centre(analysed, sink, open_window):
    window = open_window(env=sink.env)
    window.go("explore")
    window.type("[data-filter]", "marygold")
    window.click("Marigold Vane", within="main")
    window.find("[data-bond=album] button", "Still Water").click()
    window.find("[data-player] [data-title]", "Lull 7")
    window.find("[data-bond=performs] button + button").click()
    window.find("[data-bond=by]", "Marigold Vane")
    window.find("[data-bond=sounds_like]", "Lull")


def test_choosing_a_server_fills_it_in_the_background(analysed, neo4j, open_window):
    analysed("config", "set", "graph.uri", neo4j.uri)
    window = open_window(env={"SEGUE_NEO4J_PASSWORD": PASSWORD})
    window.settings("graph")
    window.click("Neo4j server")
    window.find("[data-graph=ready]", "Segue_")
    assert neo4j("MATCH (s:Song) RETURN count(s)") == [19]
    window.click("Remove my data")
    window.click("Remove my data", within="[role=dialog]")
    window.find("[aria-pressed=true]", "Built in")
    assert neo4j("MATCH (n) RETURN count(n)") == [0]
