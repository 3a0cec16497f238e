import icon from "../../../icons/icon.svg";

/** Segue's icon. */
export function Mark({ size }: { size: number }) {
  return <img src={icon} width={size} height={size} alt="" draggable={false} />;
}
