import * as RadixDialog from "@radix-ui/react-dialog";
import clsx from "clsx";
import { X } from "lucide-react";
import { Fragment, type ReactNode, useState } from "react";
import { create } from "zustand";
import { Button, IconButton } from "./Button";
import { TextInput } from "./fields";
import styles from "./overlays.module.css";
import { t } from "./strings";

const useDialogs = create<{ dialogs: { id: number; node: ReactNode }[] }>(() => ({ dialogs: [] }));
let opened = 0;

/** Shows a `<Dialog>` over the window until it calls `close`. */
export function openDialog(render: (close: () => void) => ReactNode) {
  const id = ++opened;
  const close = () =>
    useDialogs.setState(({ dialogs }) => ({ dialogs: dialogs.filter((each) => each.id !== id) }));
  useDialogs.setState(({ dialogs }) => ({ dialogs: [...dialogs, { id, node: render(close) }] }));
}

export function DialogHost() {
  return useDialogs().dialogs.map(({ id, node }) => <Fragment key={id}>{node}</Fragment>);
}

interface DialogProps {
  title: string;
  wide?: boolean;
  /** Buttons for the foot. A `type="submit"` one calls `onSubmit`, as Enter does. */
  actions?: ReactNode;
  onSubmit?: () => void;
  onClose(): void;
  children?: ReactNode;
}

export function Dialog({ title, wide, actions, onSubmit, onClose, children }: DialogProps) {
  const [opener] = useState(document.activeElement);
  return (
    <RadixDialog.Root open onOpenChange={onClose}>
      <RadixDialog.Portal>
        {/* Radix's own overlay injects a style sheet, which the content security policy refuses. */}
        <div className={styles.scrim} />
        <RadixDialog.Content
          className={clsx(styles.dialog, wide && styles.wide)}
          aria-describedby={undefined}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
        >
          <form
            onSubmit={(event) => {
              event.preventDefault();
              onSubmit?.();
            }}
          >
            <RadixDialog.Title className="one-line">{title}</RadixDialog.Title>
            <div className={styles.body}>{children}</div>
            {actions && <footer>{actions}</footer>}
          </form>
          <IconButton className={styles.close} icon={X} label={t("close")} onClick={onClose} />
        </RadixDialog.Content>
      </RadixDialog.Portal>
    </RadixDialog.Root>
  );
}

/** A dialog with Cancel and one action. Resolves to `null` when it is dismissed. */
function question<T>(render: (answer: (value: T | null) => void) => ReactNode): Promise<T | null> {
  return new Promise((resolve) =>
    openDialog((close) =>
      render((value) => {
        close();
        resolve(value);
      }),
    ),
  );
}

export async function confirm(ask: {
  title: string;
  text: string;
  /** Shown under the text. */
  details?: ReactNode;
  action: string;
  danger?: boolean;
}): Promise<boolean> {
  const agreed = await question<true>((answer) => (
    <Dialog
      title={ask.title}
      onClose={() => answer(null)}
      onSubmit={() => answer(true)}
      actions={
        <>
          <Button onClick={() => answer(null)}>{t("cancel")}</Button>
          <Button type="submit" kind={ask.danger ? "danger" : "primary"}>
            {ask.action}
          </Button>
        </>
      }
    >
      <p className="muted">{ask.text}</p>
      {ask.details}
    </Dialog>
  ));
  return agreed ?? false;
}

interface NameRequest {
  title: string;
  action: string;
  text?: string;
  initial?: string;
  /** For text other than a name. */
  label?: string;
  longest?: number;
}

export function askName(ask: NameRequest): Promise<string | null> {
  return question<string>((answer) => <NameDialog {...ask} answer={answer} />);
}

function NameDialog({ answer, ...ask }: NameRequest & { answer(name: string | null): void }) {
  const [name, setName] = useState(ask.initial ?? "");
  return (
    <Dialog
      title={ask.title}
      onClose={() => answer(null)}
      onSubmit={() => answer(name.trim())}
      actions={
        <>
          <Button onClick={() => answer(null)}>{t("cancel")}</Button>
          <Button type="submit" kind="primary" disabled={!name.trim()}>
            {ask.action}
          </Button>
        </>
      }
    >
      {ask.text && <p className="muted">{ask.text}</p>}
      <TextInput
        aria-label={ask.label ?? t("name")}
        placeholder={ask.label ?? t("name")}
        value={name}
        maxLength={ask.longest ?? 200}
        onChange={(event) => setName(event.target.value)}
      />
    </Dialog>
  );
}
