import { type Facts, only, words } from "./facts";

export const java: Facts = {
  family: "java",
  dialects: only("java"),
  separators: ["::", "."],
  selves: words("this"),
  supers: words("super"),
  hasImplicitSelf: true,
  hasOverloads: true,
  reach: "folder",
  commonMethods:
    words(`add addAll append apply build charAt clear close collect compareTo contains containsKey
    endsWith equals filter flush forEach format get getClass getKey getMessage getName getValue hasNext hashCode
    indexOf isEmpty iterator keySet length map next put putAll read remove replace run set size split start startsWith
    stream substring toArray toString trim valueOf values write`),
  modules: {
    // An import names a member of a package, or of a class.
    places: (module) => [module.replaceAll(".", "/") + (/\.[A-Z]\w*$/.test(module) ? ".java" : "/")],
  },
};
