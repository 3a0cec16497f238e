import { Children, type ReactNode } from "react";
import Markdown from "react-markdown";
import type { Track } from "@/backend";
import { play } from "@/tracks";
import styles from "./chat.module.css";
import { t } from "./strings";
import { splitAtTitles } from "./titles";

/** No links, images or HTML: a model's text can fetch nothing and lead nowhere. */
const ALLOWED = ["p", "strong", "em", "ul", "ol", "li", "code", "br"];

/** A chat model's reply, in which the titles of the answer's tracks play on a click. */
export function Reply({ text, tracks }: { text: string; tracks: Track[] }) {
  const ids = tracks.map(({ id }) => id);
  const titles = tracks.map(({ title }) => title);
  const link = (words: string) =>
    splitAtTitles(words, titles).map(({ text, at, index }) =>
      index === undefined ? (
        text
      ) : (
        <button
          key={at}
          type="button"
          className="link"
          title={t("playTrack", { title: text })}
          onClick={() => play(ids, index)}
        >
          {text}
        </button>
      ),
    );
  const linked = (children: ReactNode) =>
    Children.map(children, (child) => (typeof child === "string" ? link(child) : child));
  return (
    <div className={`${styles.reply} selectable`} aria-live="polite" data-reply>
      <Markdown
        allowedElements={ALLOWED}
        unwrapDisallowed
        components={{
          p: ({ children }) => <p>{linked(children)}</p>,
          li: ({ children }) => <li>{linked(children)}</li>,
          em: ({ children }) => <em>{linked(children)}</em>,
          strong: ({ children }) => <strong>{linked(children)}</strong>,
        }}
      >
        {text}
      </Markdown>
    </div>
  );
}
