import { keepPreviousData, useQuery } from "@tanstack/react-query";

/** All of a kind, or those that `find` names for the filter's text, in its order. */
export function useFiltered<T extends { id: number }>(
  kind: string,
  all: () => Promise<T[]>,
  find: (text: string) => Promise<number[]>,
  filter: string,
) {
  const text = filter.trim();
  const { data: found } = useQuery({
    queryKey: ["library", kind, "found", text],
    queryFn: () => (text ? find(text) : null),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return useQuery({
    queryKey: ["library", kind],
    queryFn: all,
    select(items) {
      if (!found) return items;
      const byId = new Map(items.map((item) => [item.id, item]));
      return found.flatMap((id) => byId.get(id) ?? []);
    },
  });
}
