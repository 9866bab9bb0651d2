// What the site's own pages add to their requests. Programs get no promise about these.

/** The id of the reviewer for whom the page was made. */
export const VOTER_HEADER = "x-vetboard-voter";

/** The page's name for a vote, by which it can undo it. */
export const CHANGE_HEADER = "x-vetboard-change";

/** The server's own: the path and query that were asked for, which Next tells no layout. */
export const REQUESTED_HEADER = "x-vetboard-requested";
