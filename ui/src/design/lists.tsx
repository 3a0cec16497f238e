import { type ReactNode, useId, useState } from "react";
import { Chip } from "./Chip";
import { isComposing, TextInput } from "./fields";
import styles from "./lists.module.css";

/** Short lists of things that are not tracks, with a hairline between them. */
export function Rows({ children }: { children: ReactNode }) {
  return <ul className={styles.rows}>{children}</ul>;
}

interface RowProps {
  lead?: ReactNode;
  title: string;
  detail?: string;
  onOpen?(): void;
  /** Controls, at the far end. */
  children?: ReactNode;
}

export function Row({ lead, title, detail, onOpen, children }: RowProps) {
  const face = (
    <>
      {lead}
      <span>
        <strong className="one-line" title={title} data-title>
          {title}
        </strong>
        {detail && <small className={onOpen ? "one-line" : "selectable"}>{detail}</small>}
      </span>
    </>
  );
  return (
    <li>
      {onOpen ? (
        <button type="button" className={styles.face} onClick={onOpen}>
          {face}
        </button>
      ) : (
        <div className={styles.face}>{face}</div>
      )}
      {children}
    </li>
  );
}

interface WordsProps {
  id?: string;
  label: string;
  placeholder: string;
  words: string[];
  suggestions?: string[];
  onChange(words: string[]): void;
}

/** Chips, and a field that adds one on Enter or when it is left. */
export function Words({ id, label, placeholder, words, suggestions = [], onChange }: WordsProps) {
  const [draft, setDraft] = useState("");
  const list = useId();
  function add() {
    const word = draft.trim();
    setDraft("");
    if (word && !words.includes(word)) onChange([...words, word]);
  }
  return (
    <div className={styles.words}>
      {words.map((word) => (
        <Chip key={word} label={word} onRemove={() => onChange(words.filter((w) => w !== word))} />
      ))}
      <TextInput
        {...{ id, list, placeholder }}
        aria-label={label}
        value={draft}
        maxLength={200}
        onChange={(event) => setDraft(event.target.value)}
        onBlur={add}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || isComposing(event) || !draft) return;
          event.preventDefault();
          add();
        }}
      />
      <datalist id={list}>
        {suggestions.map((word) => (
          <option key={word} value={word} />
        ))}
      </datalist>
    </div>
  );
}

/** Names beside their values. Those with no value are left out. */
export function Facts({ facts }: { facts: [string, ReactNode][] }) {
  return (
    <dl className={styles.facts}>
      {facts
        .filter(([, value]) => value || value === 0)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd className="selectable">{value}</dd>
          </div>
        ))}
    </dl>
  );
}
