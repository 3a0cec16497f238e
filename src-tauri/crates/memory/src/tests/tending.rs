use serde_json::json;

use super::*;

const SAID: &str = "Night shifts wear me out";

fn good_replies() -> [Value; 3] {
    let nodes = json!({ "nodes": [
        { "op": "create", "content": "Works night shifts", "type": "status", "evidence": "Night shifts" },
        { "op": "create", "content": "Worn out", "type": "emotion", "evidence": "wear me out" },
        { "op": "create", "content": "Owns a yacht", "type": "status", "evidence": "my yacht" },
        { "op": "deprecate", "n": 99, "evidence": "Night shifts" },
        { "op": "explode" },
    ] });
    let edges = json!({ "edges": [{ "op": "create", "from": 1, "to": 2, "type": "causal", "evidence": SAID }] });
    [json!({ "keep": [1] }), nodes, edges]
}

#[tokio::test]
async fn only_operations_that_quote_a_turn_are_kept() {
    let it = Fixture::new();
    it.say(SAID).await;
    it.script(good_replies());
    assert_eq!(it.space.tend().await.unwrap(), 1);
    let Contents { nodes, edges, turns } = it.space.contents().await.unwrap();
    assert_eq!(
        Vec::from_iter(nodes.iter().map(|node| node.content.as_str())),
        ["Works night shifts", "Worn out"]
    );
    assert_eq!(nodes[0].source_ref.as_ref(), Some(&turns[0].id));
    let edge = Edge::new(&nodes[0].id, Relation::Causal, &nodes[1].id, Some(SAID));
    assert_eq!(edges, [Edge { source_ref: Some(turns[0].id.clone()), ..edge }]);

    it.forget(&turns[0].id).await;
    assert_eq!(it.space.contents().await.unwrap(), Contents::default());
    assert_eq!(it.space.tend().await.unwrap(), 0);
}

#[tokio::test]
async fn a_bad_reply_changes_nothing_and_the_batch_waits_through_a_restart() {
    let it = Fixture::new();
    it.say(SAID).await;
    let before = it.space.contents().await.unwrap();
    let [keep, nodes, _] = good_replies();
    it.script([keep, nodes, json!("Sorry, no.")]);
    assert!(it.space.tend().await.is_err());
    assert_eq!(it.space.contents().await.unwrap(), before);

    it.script(good_replies());
    assert_eq!(it.reopened("a").tend().await.unwrap(), 1);
    assert_eq!(it.space.stats().await.unwrap().total_edges, 1);
}

#[tokio::test]
async fn a_model_can_update_retype_deprecate_and_merge() {
    let cases = [
        (
            json!({ "op": "update", "n": 1, "content": "Night shifts ended" }),
            ("Night shifts ended", Role::Status, false, 2),
        ),
        (
            json!({ "op": "fix_type", "n": 1, "type": "action" }),
            ("Night shifts", Role::Action, false, 2),
        ),
        (json!({ "op": "deprecate", "n": 1 }), ("Night shifts", Role::Status, true, 2)),
        (json!({ "op": "merge", "n": 2, "into": 1 }), ("Night shifts", Role::Status, false, 1)),
    ];
    for (mut operation, expected) in cases {
        let it = Fixture::new();
        let yaml = "nodes: [{id: a, content: Night shifts, type: status}, {id: b, content: Long hospital shifts, type: status}]";
        it.space.import(Contents::from_yaml(yaml).unwrap()).await.unwrap();
        it.say(SAID).await;
        operation["evidence"] = SAID.into();
        it.script([
            json!({ "keep": [1] }),
            json!({ "nodes": [operation] }),
            json!({ "edges": [] }),
        ]);
        it.space.tend().await.unwrap();
        let nodes = it.space.contents().await.unwrap().nodes;
        assert_eq!(
            (nodes[0].content.as_str(), nodes[0].role, nodes[0].deprecated, nodes.len()),
            expected
        );
    }
}
