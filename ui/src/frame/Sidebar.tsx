import { Mark } from "@/design";
import { Activity } from "@/features/activity/Activity";
import { useCollections } from "@/features/collections/actions";
import styles from "./frame.module.css";

import { go, useNavigation } from "./navigation";
import { type SidebarItem, sidebar } from "./routes";
import { t } from "./strings";

export function Sidebar() {
  // Read here, so that any track's menu can list them at once.
  useCollections();
  return (
    <nav className={styles.sidebar} aria-label={t("views")}>
      <div className={styles.brand}>
        <Mark size={26} />
        Segue
      </div>
      <div className={styles.groups}>
        <Group items={sidebar.listen} />
        <Group items={sidebar.library} title={t("library")} />
        <Group items={sidebar.you} title={t("you")} />
      </div>
      <Activity />
      <Group items={sidebar.foot} />
    </nav>
  );
}

function Group({ items, title }: { items: SidebarItem[]; title?: string }) {
  const view = useNavigation(({ current }) => current.place.view);
  return (
    <div className={styles.group}>
      {title && <h2>{title}</h2>}
      {items.map(({ place, icon: Icon, label, within }) => (
        <button
          key={place.view}
          type="button"
          aria-current={place.view === view || within?.includes(view) ? "page" : undefined}
          data-view={place.view}
          onClick={() => go(place)}
        >
          <Icon />
          <span className="one-line">{label()}</span>
        </button>
      ))}
    </div>
  );
}
