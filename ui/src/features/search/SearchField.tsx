import { CornerDownLeft, Ellipsis, Search } from "lucide-react";
import { Fragment, type KeyboardEvent, useId, useRef, useState } from "react";
import type { TrackId } from "@/backend";
import { type Art, artOf, Cover, isComposing } from "@/design";
import { useTurns } from "@/features/ask/turn";
import { Keys } from "@/features/shortcuts/Keys";
import { useNavigation } from "@/frame";
import { facts } from "@/i18n/format";
import { creditOf, useTrack } from "@/tracks";
import { type Offer, useOffers } from "./offers";
import styles from "./search.module.css";
import { t } from "./strings";

/** The one field: Enter asks, and what matches in the library is listed as it is typed. */
export function SearchField() {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState("");
  const [open, setOpen] = useState(false);
  const [cursor, setCursor] = useState(-1);
  const following = useNavigation(({ current }) => "conversation" in current.place);
  const reading = useTurns((turns) => turns.reading);
  const offers = useOffers(text.trim(), following);
  const prompt = t(following ? "followUp" : "prompt");

  function type(next: string) {
    setText(next);
    setCursor(next.trim() ? 0 : -1);
  }

  function take(offer: Offer | undefined) {
    if (!offer) return;
    type("");
    input.current?.blur();
    offer.run();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    if (event.key === "ArrowDown") setCursor((cursor + 1) % offers.length);
    else if (event.key === "ArrowUp") setCursor((cursor < 1 ? offers.length : cursor) - 1);
    else if (event.key === "Enter") take(offers[cursor]);
    else if (event.key === "Escape" && text) type("");
    else if (event.key === "Escape") input.current?.blur();
    else return;
    event.preventDefault();
  }

  return (
    <search className={styles.field} aria-busy={reading}>
      {reading ? <Ellipsis /> : <Search />}
      <input
        ref={input}
        data-search
        role="combobox"
        aria-label={prompt}
        aria-expanded={open}
        aria-controls={id}
        aria-activedescendant={open && cursor >= 0 ? `${id}${cursor}` : undefined}
        placeholder={prompt}
        value={text}
        spellCheck={false}
        autoComplete="off"
        onChange={(event) => type(event.target.value)}
        onFocus={() => setOpen(true)}
        onBlur={() => setOpen(false)}
        onKeyDown={onKeyDown}
      />
      {!open && <Keys binding="$mod+K" />}
      {open && (
        // A press on the list must not take the focus, which would close it before the click.
        <div
          id={id}
          role="listbox"
          className={styles.offers}
          onMouseDown={(e) => e.preventDefault()}
        >
          {offers.map((offer, position) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: the cursor is a position too
            <Fragment key={position}>
              {offer.group !== offers[position - 1]?.group && <h3>{offer.group}</h3>}
              <div
                id={`${id}${position}`}
                role="option"
                aria-selected={position === cursor}
                onClick={() => take(offer)}
              >
                <OfferFace offer={offer} />
              </div>
            </Fragment>
          ))}
        </div>
      )}
    </search>
  );
}

function OfferFace({ offer }: { offer: Offer }) {
  return (
    <>
      {"track" in offer && <TrackFace id={offer.track} />}
      {"art" in offer && <SleeveFace {...offer} />}
      {"icon" in offer && (
        <>
          <offer.icon className={styles.icon} />
          <span className="one-line">{offer.label}</span>
        </>
      )}
      <small className={styles.hint}>
        {offer.hint}
        <CornerDownLeft />
      </small>
    </>
  );
}

function TrackFace({ id }: { id: TrackId }) {
  const track = useTrack(id);
  if (!track) return null;
  const detail = facts(creditOf(track), track.album);
  return <SleeveFace art={artOf(track)} label={track.title} detail={detail} />;
}

function SleeveFace(props: { art: Art; round?: boolean; label: string; detail: string }) {
  return (
    <>
      <Cover art={props.art} round={props.round} size={28} />
      <span className="one-line">
        {props.label}
        <span className={styles.credit}>{props.detail}</span>
      </span>
    </>
  );
}
