/**
 * Which nodes of a tree fit in a diagram, and where. A branch that does not fit is folded.
 *
 * @import { TreeMaps } from "./maps.js"
 *
 * @typedef {object} Spot
 * @property {number[]} path From the tree's root to this node.
 * @property {number} node
 * @property {number} depth Below the diagram's top node.
 * @property {number} slot Across, counted in places for a leaf.
 * @property {Spot[]} children Empty for a leaf or a folded branch.
 */

/** @param {TreeMaps} trees @param {number} node @returns {number} */
export const leafCount = (trees, node) =>
  trees.isLeaf(node) ? 1 : leafCount(trees, trees.left[node]) + leafCount(trees, trees.right[node]);

/**
 * Unfold level by level, until the slots or the levels run out.
 * @param {TreeMaps} trees @param {number[]} top The path to the diagram's top node.
 * @param {number} maxSlots @param {number} maxDepth
 */
export function layOut(trees, top, maxSlots, maxDepth) {
  /** @type {(path: number[]) => Spot} */
  const spotAt = (path) => ({
    path,
    node: path[path.length - 1],
    depth: path.length - top.length,
    slot: 0,
    children: [],
  });
  const spots = [spotAt(top)];
  let slots = 1;
  for (const spot of spots) {
    if (trees.isLeaf(spot.node) || slots >= maxSlots || spot.depth >= maxDepth) continue;
    const sides = [trees.left[spot.node], trees.right[spot.node]];
    spot.children = sides.map((child) => spotAt([...spot.path, child]));
    spots.push(...spot.children);
    slots++;
  }
  let next = 0;
  /** @type {(spot: Spot) => number} */
  const place = (spot) =>
    (spot.slot = spot.children.length
      ? (place(spot.children[0]) + place(spot.children[1])) / 2
      : next++ + 0.5);
  place(spots[0]);
  return { spots, slots, depth: spots[spots.length - 1].depth };
}
