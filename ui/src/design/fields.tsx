import * as RadixSlider from "@radix-ui/react-slider";
import * as RadixSwitch from "@radix-ui/react-switch";
import clsx from "clsx";
import { ChevronDown, ListFilter, X } from "lucide-react";
import { type ComponentProps, type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { IconButton } from "./Button";
import styles from "./fields.module.css";
import { t } from "./strings";

/** Whether the key belongs to an input method. WebKit ends the composition before its Enter. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.nativeEvent.isComposing || event.keyCode === 229;
}

/** A label and a hint beside a control, which takes the id that it is given. */
export function Field(props: { label: string; hint?: string; children(id: string): ReactNode }) {
  const id = useId();
  return (
    <div className={styles.field}>
      <label htmlFor={id}>
        {props.label}
        {props.hint && <small>{props.hint}</small>}
      </label>
      {props.children(id)}
    </div>
  );
}

export function TextInput({ className, ...rest }: ComponentProps<"input">) {
  return (
    <input
      className={clsx(styles.input, className)}
      spellCheck={false}
      autoComplete="off"
      {...rest}
    />
  );
}

/** Narrows the list below it. Ctrl/Cmd-F reaches it. */
export function FilterInput(props: { label: string; value: string; onChange(text: string): void }) {
  return (
    <div className={styles.filter}>
      <ListFilter />
      <TextInput
        data-filter
        aria-label={props.label}
        placeholder={props.label}
        value={props.value}
        maxLength={200}
        onChange={(event) => props.onChange(event.target.value)}
        onKeyDown={(event) => event.key === "Escape" && !isComposing(event) && props.onChange("")}
      />
      {props.value && <IconButton icon={X} label={t("clear")} onClick={() => props.onChange("")} />}
    </div>
  );
}

interface ChoiceProps<T extends string> {
  id?: string;
  label?: string;
  value: T;
  options: { value: T; label: string }[];
  onChange(value: T): void;
}

export function Select<T extends string>({ id, label, value, options, onChange }: ChoiceProps<T>) {
  return (
    <span className={styles.select}>
      <select
        id={id}
        aria-label={label}
        className={styles.input}
        value={value}
        onChange={(event) => onChange(event.target.value as T)}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown />
    </span>
  );
}

/** A choice among two to four, all in sight. */
export function Segments<T extends string>(props: ChoiceProps<T>) {
  return (
    <fieldset id={props.id} aria-label={props.label} className={styles.segments}>
      {props.options.map(({ value, label }) => (
        <button
          key={value}
          type="button"
          aria-pressed={value === props.value}
          onClick={() => props.onChange(value)}
        >
          {label}
        </button>
      ))}
    </fieldset>
  );
}

/** The parts of a view, one in sight at a time. It sits under the header, across the page. */
export function Tabs<T extends string>(props: ChoiceProps<T>) {
  return (
    <nav aria-label={props.label} className={styles.tabs}>
      {props.options.map(({ value, label }) => (
        <button
          key={value}
          type="button"
          aria-current={value === props.value || undefined}
          data-tab={value}
          onClick={() => props.onChange(value)}
        >
          {label}
        </button>
      ))}
    </nav>
  );
}

interface NumberProps {
  id?: string;
  value: number;
  step?: number;
  unit?: string;
  /** Called on Enter, or on leaving the field. If it rejects, the old value comes back. */
  onChange(value: number): unknown;
}

export function NumberInput({ id, value, step, unit, onChange }: NumberProps) {
  const [draft, setDraft] = useState<string>();
  async function commit() {
    try {
      if (draft && Number(draft) !== value) await onChange(Number(draft));
    } finally {
      setDraft(undefined);
    }
  }
  return (
    <span className={styles.number}>
      <TextInput
        {...{ id, step }}
        type="number"
        value={draft ?? value}
        onChange={(event) => setDraft(event.target.value)}
        onBlur={commit}
        onKeyDown={(event) => event.key === "Enter" && commit()}
      />
      {unit}
    </span>
  );
}

export function Switch(props: { id?: string; on: boolean; onChange(on: boolean): void }) {
  return (
    <RadixSwitch.Root
      id={props.id}
      className={styles.switch}
      checked={props.on}
      onCheckedChange={props.onChange}
    >
      <RadixSwitch.Thumb />
    </RadixSwitch.Root>
  );
}

interface SliderProps {
  label: string;
  value: number;
  min?: number;
  max?: number;
  step?: number;
  className?: string;
  onChange(value: number): void;
  /** When it is let go. */
  onCommit?(value: number): void;
}

export function Slider({ min = 0, max = 1, step = 0.01, ...props }: SliderProps) {
  return (
    <RadixSlider.Root
      className={clsx(styles.slider, props.className)}
      {...{ min, max, step }}
      value={[props.value]}
      onValueChange={([value = min]) => props.onChange(value)}
      onValueCommit={([value = min]) => props.onCommit?.(value)}
    >
      <RadixSlider.Track className={styles.track}>
        <RadixSlider.Range className={styles.range} />
      </RadixSlider.Track>
      <RadixSlider.Thumb className={styles.thumb} aria-label={props.label} />
    </RadixSlider.Root>
  );
}

/** `share` runs from 0 to 1, and is `null` while the total is unknown. */
export function Progress({ label, share }: { label: string; share: number | null }) {
  const percent = share === null ? undefined : Math.round(share * 100);
  return (
    <div className={styles.progress} role="progressbar" aria-label={label} aria-valuenow={percent}>
      <div style={{ width: `${percent ?? 30}%` }} />
    </div>
  );
}
