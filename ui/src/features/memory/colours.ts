/** Of each role, in the drawing and in its legend. */
export const COLOURS = {
  status: "#4f8fe6",
  reason: "#e0a526",
  action: "#35b07a",
  thing: "#a274e8",
  person: "#23b3c4",
  emotion: "#e8638f",
};
