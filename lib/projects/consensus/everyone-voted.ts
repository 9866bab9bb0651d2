/** Whether every member has voted, so that no more votes can come. False when no members are given. */
export const hasEveryoneVoted = <Id>(members: Id[], voters: Id[]): boolean =>
  members.length > 0 && members.every((member) => voters.includes(member));
