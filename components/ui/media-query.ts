import { useMediaQuery as useBaseMediaQuery } from "@base-ui/react/unstable-use-media-query";

export const useMediaQuery = (query: string): boolean => useBaseMediaQuery(query, {});
