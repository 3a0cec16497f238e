/** The path with the first of `extensions` added, unless it already ends in one of them. */
export function finalName(chosen: string, extensions: string[]): string {
  const isNamed = extensions.some((extension) => chosen.toLowerCase().endsWith(`.${extension}`));
  return isNamed || extensions.length === 0 ? chosen : `${chosen}.${extensions[0]}`;
}
