import { expect, test } from "vitest";
import { frame } from "./frame";

const VIEW = { width: 500, height: 400 };
const area = (left, right, top, bottom) => ({ left, right, top, bottom });

function isInView({ left, right, top, bottom }, [scale, x, y]) {
  const [xs, ys] = [[left, right].map((at) => x + at * scale), [top, bottom].map((at) => y + at * scale)];
  return xs.every((at) => at >= 0 && at <= VIEW.width) && ys.every((at) => at >= 0 && at <= VIEW.height);
}

test("a drawing that fits hangs from the top middle, no larger than life", () => {
  expect(frame(area(-100, 100, 0, 200), [], VIEW)).toEqual([1, 250, 12]);
});

test("of a drawing that does not fit, the first wanted part that does is in view", () => {
  const [whole, withRoot, node] = [area(-600, 600, 0, 2000), area(0, 600, 0, 480), area(500, 600, 456, 480)];
  const framed = frame(whole, [withRoot, node], VIEW);
  expect([framed[0] > 0.75, isInView(withRoot, framed)]).toEqual([true, true]);

  const farNode = area(500, 600, 1900, 1924);
  expect(isInView(farNode, frame(whole, [area(0, 600, 0, 1924), farNode], VIEW))).toBe(true);
});
