use super::*;

#[tokio::test]
async fn yaml_round_trips() {
    let it = Fixture::new();
    it.space.import(Contents::sample().unwrap()).await.unwrap();
    for text in [
        "I love jazz",
        "I'm over jazz now",
        "no",
        "1e3",
        "a: b\n  - c # d\n",
        " 前后有空格 ",
        "\"'\\\t\u{1}\u{85}",
    ] {
        it.say(text).await;
    }
    let note = Note {
        title: "null".into(),
        text: "~".into(),
        tags: Some(vec!["007".into()]),
        ..Note::default()
    };
    it.space.add_note(note).await.unwrap();
    let (contents, other) = (it.space.contents().await.unwrap(), it.reopened("b"));
    for _ in 0..2 {
        other.import(Contents::from_yaml(&contents.to_yaml().unwrap()).unwrap()).await.unwrap();
        assert_eq!(other.contents().await.unwrap(), contents);
    }
}

#[test]
fn files_of_other_programs_are_read() {
    let yaml = "
nodes:
  - {id: 1, content: 1984, type: thing, evidence: [one, two], metadata: null, colour: red}
  - {id: no, content: Reads at night, type: action}
edges:
  - {from: 1, to: no, type: scenario}
  - {from: 1, to: no, type: causal}
turns: [first, second]
";
    let Contents { nodes, edges, turns } = Contents::from_yaml(yaml).unwrap();
    assert_eq!(
        (nodes[0].content.as_str(), nodes[0].evidence.as_deref()),
        ("1984", Some("one\ntwo"))
    );
    assert_eq!((edges.len(), edges[1].to.as_str(), turns.len()), (2, "no", 0));
}

#[test]
fn a_fault_names_its_line() {
    for fault in [
        "  - {id: b, content: B, type: colour}",
        "  - {id: a, content: B, type: thing}",
        "  - {id: b, content: ' ', type: thing}",
        "  - {id: b, type: thing}",
        "  - {id: b, content: [}",
        "edges: [{from: a, to: z, type: causal}]",
    ] {
        let error = Contents::from_yaml(&format!(
            "nodes:\n  - {{id: a, content: A, type: thing}}\n{fault}\n"
        ))
        .unwrap_err();
        assert!(error.to_string().contains("line 3"), "{fault}: {error}");
    }
}

#[test]
fn aliases_and_nesting_are_limited() {
    let level =
        |n: usize| format!("a{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 9].join(", "));
    let node = |value: &str| {
        format!("nodes: [{{id: a, content: A, type: thing, metadata: {{x: {value}}}}}]")
    };
    let repeated = |levels| {
        format!(
            "a0: &a0 x\n{}{}",
            String::from_iter((1..=levels).map(level)),
            node(&format!("*a{levels}"))
        )
    };
    assert!(Contents::from_yaml(&repeated(2)).is_ok());
    assert!(Contents::from_yaml(&repeated(12)).is_err());
    assert!(Contents::from_yaml(&node(&("[".repeat(100) + &"]".repeat(100)))).is_err());
}

#[test]
fn a_memory_cannot_end_its_element_in_the_page() {
    let page = |text: &str| {
        Contents { nodes: vec![Node::new(Role::Thing, text)], ..Contents::default() }.to_html()
    };
    assert_eq!(
        page("</script><!--<img src=x>").matches('<').count(),
        page("plain").matches('<').count()
    );
}
