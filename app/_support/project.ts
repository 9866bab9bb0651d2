import { cache } from "react";
import { describeProject } from "@/lib/projects/list-projects";
import { load } from "./load";

/** A page and its metadata share one lookup, and one refusal. */
export const loadProject = cache((slug: string) => load((caller) => describeProject(caller, slug)));
