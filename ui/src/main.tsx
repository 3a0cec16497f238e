import "./design/base.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { type ReactNode, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { type Locale, queryClient, useSettings } from "./backend";
import { followEvents } from "./backend/events";
import { countsQuery, desktopQuery, homeQuery, settingsQuery } from "./backend/queries";
import { Failed, toastError } from "./design";
import { AskBox } from "./features/desktop/AskBox";
import { reportImports } from "./features/library/imports";
import { followPlayer } from "./features/player/status";
import { followProfile } from "./features/profile/switching";
import { followUndo } from "./features/undo/undo";
import { Frame } from "./frame/Frame";
import { resumeNavigation } from "./frame/navigation";
import { views } from "./frame/routes";
import { restoreWindowState } from "./frame/windowState";
import { locale, setLocale } from "./i18n";

const inAskBox = location.hash === "#ask";

/** A change of language draws everything anew, which lets `t` be a plain function. */
function Localised({ system }: { system: Locale }) {
  const wanted = useSettings().data?.language ?? system;
  if (wanted !== locale()) setLocale(wanted);
  return inAskBox ? <AskBox /> : <Frame key={wanted} />;
}

async function start(): Promise<ReactNode> {
  if (!inAskBox) {
    await followEvents().then(reportImports);
    void followProfile();
    void followUndo();
    // Each reads the whole library, so they run while the frame is drawn.
    void queryClient.prefetchQuery(countsQuery);
    void queryClient.prefetchQuery(homeQuery);
  }
  const [desktop] = await Promise.all([
    queryClient.fetchQuery(desktopQuery),
    queryClient.fetchQuery(settingsQuery),
    restoreWindowState(),
    followPlayer(),
  ]);
  if (!inAskBox) resumeNavigation((place) => place?.view in views);
  return <Localised system={desktop.system_locale} />;
}

setLocale("en");
window.addEventListener("unhandledrejection", ({ reason }) => toastError(reason));
// The web view's own menu offers Reload and Back, which mean nothing here; text keeps its Copy.
window.addEventListener("contextmenu", (event) => {
  const onText = event.target instanceof Element && event.target.closest("input, .selectable");
  if (!onText) event.preventDefault();
});

const content = await start().catch((error) => <Failed error={error} />);
createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>{content}</QueryClientProvider>
  </StrictMode>,
);
