import { select } from "d3-selection";
import { zoom, zoomIdentity } from "d3-zoom";
import { useLayoutEffect, useMemo, useRef } from "react";
import { frame, type Size } from "@/lib/graph/frame";
import type { Area } from "@/lib/graph/layout";

/** Pans and zooms `content` inside `viewport`, without rendering it again. The content hangs from the top middle. */
export function usePanZoom() {
  const viewport = useRef<SVGSVGElement>(null);
  const content = useRef<SVGGElement>(null);
  const controls = useMemo(() => {
    const behaviour = zoom<SVGSVGElement, unknown>()
      .scaleExtent([0.01, 3])
      .clickDistance(4)
      .on("zoom", ({ transform }) => content.current?.setAttribute("transform", String(transform)));

    /** `place` gives the scale, and where the content's origin goes. */
    const move = (place: (view: Size) => [scale: number, x: number, y: number]) => {
      const element = viewport.current;
      if (!element?.clientWidth) return;
      const view = { width: element.clientWidth, height: element.clientHeight };
      const [scale, x, y] = place(view);
      const transform = zoomIdentity.translate(x - (scale * view.width) / 2, y).scale(scale);
      select(element).call(behaviour.transform, transform);
    };

    return {
      attach: () => viewport.current && select(viewport.current).call(behaviour).on("dblclick.zoom", null),
      zoomBy: (factor: number) =>
        viewport.current && select(viewport.current).call(behaviour.scaleBy, factor),
      show: (whole: Area, wanted: Area[] = []) => move((view) => frame(whole, wanted, view)),
    };
  }, []);
  useLayoutEffect(() => void controls.attach(), [controls]);
  return { viewport, content, controls };
}
