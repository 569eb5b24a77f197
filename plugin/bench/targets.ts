// The most that each figure may be, as a multiple of a baseline from the same run.
//
// Some targets were first set in milliseconds. Each of those is divided here by what its baseline took on the machine
// that it was set on, as docs/measurements.md recorded at that commit. None is fitted to a result.

/** Milliseconds at commit fed48a01, which first gave the targets for calls, recall, the index and replay. */
const FIRST = { roundTrip: 0.05, scan: 150, query: 35, largeQuery: 316 };
/** Milliseconds at commit efb488b5, which gave the dashboard's target. It is also the last record before the audit's. */
const LATER = { query: 50 };
/** The peak of `node -e 0` in the pinned Node on Linux x64. Memory does not depend on a machine's speed. */
const NODE_MEGABYTES = 45;

export const TARGETS = {
  // Of the median of a bare round trip.
  call: 0.3 / FIRST.roundTrip,
  slowCall: 2 / FIRST.roundTrip,

  // Of a plain FTS5 query over 10,000 lessons, or over 100,000 for the large recall.
  recall: 4 / FIRST.query,
  largeRecall: 30 / FIRST.largeQuery,
  recallByMeaning: 60 / FIRST.query,
  /** 10,000 calls a second is 100 ms for a thousand. */
  replay: 100 / FIRST.query,
  dashboard: 1000 / LATER.query,
  audit: 30_000 / LATER.query,

  // Of a scan of the files of 10,000 lessons.
  ready: 50 / FIRST.scan,
  index: 3000 / FIRST.scan,

  // Of the memory of `node -e 0`.
  memory: 40 / NODE_MEGABYTES,
  auditMemory: 200 / NODE_MEGABYTES,

  // These were set as ratios.
  largeIndex: 12,
  harmlessHook: 0.35,
  promptHook: 0.5,
  rules: 1.5,
  snapshot: 1.5,
  edit: 1,
  script: 2.5,
  undo: 8,
};
