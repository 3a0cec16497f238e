import { ArrowLeft, ArrowRight, Unlink, X } from "lucide-react";
import { useState } from "react";
import type { Edge, Node, Relation } from "@/backend";
import {
  Button,
  Field,
  FilterInput,
  IconButton,
  LineInput,
  Row,
  Rows,
  Select,
  Switch,
} from "@/design";
import { facts } from "@/i18n/format";
import styles from "./memory.module.css";
import { forget } from "./removal";
import { provenance } from "./Statements";
import { change, LONGEST_MEMORY, RELATIONS, ROLES, update } from "./space";
import { t } from "./strings";

const MOST_OFFERED = 6;

interface InspectorProps {
  node: Node;
  nodes: Node[];
  edges: Edge[];
  choose(id: string | null): void;
}

/** One node and its edges, to read and to change. */
export function Inspector({ node, nodes, edges, choose }: InspectorProps) {
  const { id } = node;
  const roles = ROLES.map((value) => ({ value, label: t(value) }));
  return (
    <>
      <div className={styles.line}>
        <LineInput
          aria-label={t("words")}
          value={node.content}
          maxLength={LONGEST_MEMORY}
          onChange={(content) => update(id, { content })}
        />
        <IconButton icon={X} label={t("close")} onClick={() => choose(null)} />
      </div>
      <small className="muted selectable">{provenance(node)}</small>
      <div>
        <Field label={t("role")}>
          {(field) => (
            <Select
              id={field}
              value={node.type}
              options={roles}
              onChange={(role) => update(id, { role })}
            />
          )}
        </Field>
        <Field label={t("holds")}>
          {(field) => (
            <Switch
              id={field}
              on={!node.deprecated}
              onChange={(on) => update(id, { deprecated: !on })}
            />
          )}
        </Field>
      </div>
      <Rows>
        {edges
          .filter(({ from, to }) => from === id || to === id)
          .map(({ from, to, type, evidence }) => {
            const other = from === id ? to : from;
            return (
              <Row
                key={from + type + to}
                lead={from === id ? <ArrowRight /> : <ArrowLeft />}
                title={nodes.find((each) => each.id === other)?.content ?? other}
                detail={facts(t(type), evidence)}
                onOpen={() => choose(other)}
              >
                <IconButton
                  icon={Unlink}
                  label={t("unlink")}
                  onClick={() => change({ action: "part", from, to, relation: type })}
                />
              </Row>
            );
          })}
      </Rows>
      <Joiner from={id} nodes={nodes} />
      <div className={styles.line}>
        <Button onClick={() => change({ action: "delete", id })}>{t("delete")}</Button>
        <Button onClick={() => forget(node.id)}>{t("forget")}</Button>
      </div>
    </>
  );
}

function Joiner({ from, nodes }: { from: string; nodes: Node[] }) {
  const [relation, setRelation] = useState<Relation>("scenario");
  const [search, setSearch] = useState("");
  const wanted = search.trim().toLowerCase();
  const offered = nodes.filter(
    ({ id, content }) => wanted && id !== from && content.toLowerCase().includes(wanted),
  );
  function join(to: string) {
    setSearch("");
    return change({ action: "join", from, to, relation });
  }
  return (
    <>
      <div className={styles.line}>
        <FilterInput label={t("link")} value={search} onChange={setSearch} />
        <Select<Relation>
          label={t("relation")}
          value={relation}
          options={RELATIONS.map((value) => ({ value, label: t(value) }))}
          onChange={setRelation}
        />
      </div>
      <Rows>
        {offered.slice(0, MOST_OFFERED).map(({ id, content }) => (
          <Row key={id} title={content} onOpen={() => join(id)} />
        ))}
      </Rows>
    </>
  );
}
