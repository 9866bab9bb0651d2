import { beside } from "@/lib/code/paths";
import { type Facts, only, words } from "./facts";

export const ruby: Facts = {
  family: "ruby",
  dialects: only("ruby"),
  separators: ["&.", "::", "."],
  sigils: "@",
  selves: words("self"),
  hasImplicitSelf: true,
  callsWithoutParentheses: true,
  reach: "everywhere",
  hasOpenTypes: true,
  constructorName: "initialize",
  instantiator: "new",
  passThrough: words("new class dup clone freeze instance"),
  commonMethods:
    words(`all? any? append bytesize call capitalize class clear close compact concat count delete downcase dup each
    each_with_index empty? end_with? fetch find first flatten freeze gsub has_key? hash include? index inject inspect
    is_a? join key? keys last length map match max merge merge! message min name new nil? pop push read reject replace
    respond_to? reverse round select send shift size slice sort split start_with? strip sub sum to_a to_f to_h to_i
    to_s to_sym uniq unshift upcase update values write`),
  builtins:
    words(`Array Hash Integer String attr_accessor attr_reader attr_writer block_given? extend fail format
    include lambda loop p print private proc protected puts raise require require_relative warn`),
  modules: {
    places(module, from) {
      const file = module.endsWith(".rb") ? module : `${module}.rb`;
      return [beside(from, file), `lib/${file}`];
    },
  },
};
