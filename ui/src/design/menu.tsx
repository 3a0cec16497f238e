/** The one menu. Rows and buttons open it with their items, so that none of them holds its own. */

import * as Menu from "@radix-ui/react-dropdown-menu";
import { Check, ChevronRight, type LucideIcon } from "lucide-react";
import { Fragment, type MouseEvent } from "react";
import { create } from "zustand";
import styles from "./overlays.module.css";

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  /** A shortcut, or a word of explanation. */
  hint?: string;
  checked?: boolean;
  danger?: boolean;
  disabled?: boolean;
  run?: () => unknown;
  submenu?: MenuSections;
}

/** Groups of items, with a rule between them. What is `false` is left out. */
export type MenuSections = (MenuItem | false)[][];

interface OpenMenu {
  x: number;
  y: number;
  sections: MenuSections;
  opener: Element | null;
}

const useMenu = create<{ menu?: OpenMenu }>(() => ({}));

/** Opens at the pointer after a right click, and otherwise under the element. */
export function openMenu(from: MouseEvent | Element, sections: MenuSections) {
  let at: { x: number; y: number };
  if (from instanceof Element || from.type !== "contextmenu") {
    const box = (from instanceof Element ? from : from.currentTarget).getBoundingClientRect();
    at = { x: box.left, y: box.bottom + 4 };
  } else {
    from.preventDefault();
    at = { x: from.clientX, y: from.clientY };
  }
  useMenu.setState({ menu: { ...at, sections, opener: document.activeElement } });
}

export function MenuHost() {
  const { menu } = useMenu();
  if (!menu) return null;
  const restoreFocus = (event: Event) => {
    event.preventDefault();
    // An item may have opened a dialog, which then keeps the focus.
    if (document.activeElement === document.body && menu.opener instanceof HTMLElement) {
      menu.opener.focus({ preventScroll: true });
    }
  };
  return (
    <Menu.Root
      key={`${menu.x},${menu.y}`}
      open
      modal={false}
      onOpenChange={() => useMenu.setState({ menu: undefined })}
    >
      <Menu.Trigger asChild>
        <span style={{ position: "fixed", left: menu.x, top: menu.y }} />
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Content
          className={styles.menu}
          align="start"
          collisionPadding={8}
          loop
          onCloseAutoFocus={restoreFocus}
        >
          <Sections sections={menu.sections} />
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}

// biome-ignore-start lint/suspicious/noArrayIndexKey: an open menu never changes
function Sections({ sections }: { sections: MenuSections }) {
  return sections
    .map((items) => items.filter((item) => item !== false))
    .filter((items) => items.length > 0)
    .map((items, section) => (
      <Fragment key={section}>
        {section > 0 && <Menu.Separator className={styles.rule} />}
        {items.map((item, index) => (
          <Item key={index} item={item} />
        ))}
      </Fragment>
    ));
}
// biome-ignore-end lint/suspicious/noArrayIndexKey: an open menu never changes

function Item({ item }: { item: MenuItem }) {
  const Icon = item.checked ? Check : item.icon;
  const shared = { className: styles.item, disabled: item.disabled, "data-danger": item.danger };
  const face = (
    <>
      {Icon ? <Icon /> : <span className="lucide" />}
      <span className="one-line">{item.label}</span>
      <small>{item.hint}</small>
    </>
  );
  if (!item.submenu) {
    return (
      <Menu.Item {...shared} onSelect={() => item.run?.()}>
        {face}
      </Menu.Item>
    );
  }
  return (
    <Menu.Sub>
      <Menu.SubTrigger {...shared}>
        {face}
        <ChevronRight />
      </Menu.SubTrigger>
      <Menu.Portal>
        <Menu.SubContent className={styles.menu} collisionPadding={8} alignOffset={-4}>
          <Sections sections={item.submenu} />
        </Menu.SubContent>
      </Menu.Portal>
    </Menu.Sub>
  );
}
