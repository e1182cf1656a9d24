/* The graph of raft-election.cbc, for N up to 7. Among three servers a candidate wins with the first vote that it is
 * sent, so votes are not counted. The terms that have had a leader are the bits of a word. */

#define FOLLOWER 0
#define CANDIDATE 1
#define LEADER 2

#define NONE 0
#define REQUEST_VOTE 1
#define VOTE 2
#define HEARTBEAT 3

#define NOBODY 3

#define SERVER(i) unsigned role##i : 2, term##i : 3, voted_for##i : 2 = NOBODY;
#define LINK(from, to) unsigned kind##from##to : 2, sent_in##from##to : 3;
SERVER(0) SERVER(1) SERVER(2)
unsigned had_leader : N;
LINK(0, 1) LINK(0, 2) LINK(1, 0) LINK(1, 2) LINK(2, 0) LINK(2, 1)

#define SEND(from, to, what) kind##from##to = what; sent_in##from##to = term##from

#define RECEIVE(i, from, third) \
    :: d_step { \
        kind##from##i != NONE -> \
        if \
        :: sent_in##from##i > term##i -> role##i = FOLLOWER; term##i = sent_in##from##i; voted_for##i = NOBODY \
        :: else \
        fi; \
        if \
        :: sent_in##from##i == term##i -> \
            if \
            :: kind##from##i == REQUEST_VOTE && voted_for##i == NOBODY -> voted_for##i = from; SEND(i, from, VOTE) \
            :: kind##from##i == VOTE && role##i == CANDIDATE -> \
                assert(!(had_leader >> (term##i - 1) & 1)); \
                had_leader = had_leader | 1 << (term##i - 1); \
                role##i = LEADER; SEND(i, from, HEARTBEAT); SEND(i, third, HEARTBEAT) \
            :: kind##from##i == HEARTBEAT -> role##i = FOLLOWER \
            :: else \
            fi \
        :: else \
        fi; \
        kind##from##i = NONE; sent_in##from##i = 0 \
    }

#define STEPS(i, j, k) \
    :: d_step { \
        role##i != LEADER && term##i < N -> \
        role##i = CANDIDATE; term##i++; voted_for##i = i; SEND(i, j, REQUEST_VOTE); SEND(i, k, REQUEST_VOTE) \
    } \
    RECEIVE(i, j, k) RECEIVE(i, k, j)

active proctype election() {
end:
    do
    STEPS(0, 1, 2)
    STEPS(1, 0, 2)
    STEPS(2, 0, 1)
    od
}
