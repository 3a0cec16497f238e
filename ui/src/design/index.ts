/** The pieces that every view is made of. They know nothing of any feature. */

export { type Art, artOf, coverUrl, useTint } from "./artwork";
export { Button, IconButton } from "./Button";
export { Chip, ChipButton, Chips } from "./Chip";
export { Cover, Mosaic } from "./Cover";
export { copy } from "./clipboard";
export { askName, confirm, Dialog, DialogHost, openDialog } from "./dialog";
export * from "./fields";
export { LineInput } from "./LineInput";
export { Facts, Row, Rows, Words } from "./lists";
export { Mark } from "./Mark";
export { MenuHost, type MenuItem, type MenuSections, openMenu } from "./menu";
export { Placeholder } from "./Placeholder";
export { Empty, Failed, Loaded, Loading, Notice } from "./states";
export { Tile } from "./Tile";
export { ToastHost, toast, toastError, toastProblem } from "./toast";
export { useWidth } from "./useWidth";
export { Section, ViewHeader } from "./ViewHeader";
