import "./design/base.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { type ReactNode, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { queryClient, useSettings } from "./backend";
import { followEvents } from "./backend/events";
import { settingsQuery } from "./backend/queries";
import { Failed, toastError } from "./design";
import { followPlayer } from "./features/player/status";
import { Frame } from "./frame/Frame";
import { resumeNavigation } from "./frame/navigation";
import { views } from "./frame/routes";
import { restoreWindowState } from "./frame/windowState";
import { locale, setLocale } from "./i18n";

const systemLocale = navigator.language.startsWith("zh") ? "zh" : "en";

/** A change of language draws everything anew, which lets `t` be a plain function. */
function Localised() {
  const wanted = useSettings().data?.language ?? systemLocale;
  if (wanted !== locale()) setLocale(wanted);
  return <Frame key={wanted} />;
}

async function start(): Promise<ReactNode> {
  await followEvents();
  await Promise.all([restoreWindowState(), queryClient.fetchQuery(settingsQuery), followPlayer()]);
  resumeNavigation((place) => place?.view in views);
  return <Localised />;
}

setLocale(systemLocale);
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
