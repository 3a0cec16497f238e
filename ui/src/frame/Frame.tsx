import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ComponentType } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { DialogHost, Failed, IconButton, MenuHost, ToastHost } from "@/design";
import { PlayerBar } from "@/features/player/PlayerBar";
import { QueuePanel } from "@/features/queue/QueuePanel";
import { SearchField } from "@/features/search/SearchField";
import { useShortcuts } from "@/features/shortcuts/useShortcuts";
import { DropZone } from "@/features/welcome/DropZone";
import styles from "./frame.module.css";
import { back, forward, useNavigation } from "./navigation";
import { Page } from "./Page";
import type { Place } from "./places";
import { views } from "./routes";
import { Sidebar } from "./Sidebar";
import { t } from "./strings";
import { useWindowState } from "./windowState";

export function Frame() {
  const queueOpen = useWindowState((state) => state.queueOpen);
  useShortcuts();
  return (
    <div className={styles.frame}>
      <Sidebar />
      <div className={styles.middle}>
        <TopBar />
        <CurrentPage />
      </div>
      {queueOpen && <QueuePanel />}
      <PlayerBar />
      <DropZone />
      <DialogHost />
      <MenuHost />
      <ToastHost />
    </div>
  );
}

function TopBar() {
  const { earlier, later } = useNavigation();
  return (
    <div className={styles.top}>
      <IconButton icon={ChevronLeft} label={t("back")} disabled={!earlier.length} onClick={back} />
      <IconButton
        icon={ChevronRight}
        label={t("forward")}
        disabled={!later.length}
        onClick={forward}
      />
      <SearchField />
    </div>
  );
}

function CurrentPage() {
  const { id, place, kept } = useNavigation(({ current }) => current);
  const View = views[place.view] as ComponentType<Place>;
  return (
    <Page key={id} kept={kept}>
      <ErrorBoundary
        fallbackRender={({ error, resetErrorBoundary }) => (
          <Failed error={error} onRetry={resetErrorBoundary} />
        )}
      >
        <View {...place} />
      </ErrorBoundary>
    </Page>
  );
}
