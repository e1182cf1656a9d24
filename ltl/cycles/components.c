#include "ltl/cycles/components.h"

#include <stdlib.h>

#include "tableau/limits.h"

/* A mark is 0 before a node is visited. While it is open, it is the least visiting order that the node is known to
 * reach. After that it is above every order: SETTLED, or a number counted down from there for a fair component. */
constexpr uint32_t SETTLED = UINT32_MAX;

typedef struct {
    NodeId node;
    uint32_t arc, order;
} Frame;

typedef ARRAY(NodeId) Nodes;

static Fairness fairness;
static uint32_t last_fair;
static ARRAY(Frame) frames;
static Nodes open_nodes;
static Nodes to_split; /* of the components that lost arcs */

static uint32_t *mark_of(NodeId node) { return &graph.vertices.items[node < graph_end() ? node : 0].mark; }

bool components_is_fair(NodeId node) { return *mark_of(node) >= last_fair && *mark_of(node) != SETTLED; }

static bool is_inside(const GraphArc *arc, uint32_t mark) { return !arc->barred && *mark_of(arc->target) == mark; }

/* Fills `paid`, and returns whether some arc inside accepts. */
static bool tally(const NodeId *nodes, size_t count, uint32_t mark, DutySet *paid) {
    static Duties duties;
    bool accepts = false;
    duties_clear(paid);
    for (size_t i = 0; i < count; i++) {
        GRAPH_EACH_ARC(arc, nodes[i]) {
            if (!is_inside(arc, mark))
                continue;
            accepts |= arc->accepts;
            duties_paid_by(arc, &duties);
            ARRAY_EACH(duty, duties)
                duties_add(paid, *duty);
        }
    }
    return accepts;
}

static bool starves_a_task(const NodeId *nodes, size_t count, const DutySet *paid) {
    static Duties waiting;
    duties_of_tasks_at(nodes[0], &waiting);
    duties_drop(&waiting, paid);
    for (size_t i = 1; i < count && waiting.count; i++)
        duties_keep_enabled(nodes[i], &waiting);
    return waiting.count;
}

static bool bar_unpaid_arcs(const NodeId *nodes, size_t count, uint32_t mark, const DutySet *paid) {
    static Duties duties;
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        GRAPH_EACH_ARC(arc, nodes[i]) {
            if (!is_inside(arc, mark))
                continue;
            duties_incurred_by(nodes[i], arc, fairness, &duties);
            ARRAY_EACH(duty, duties)
                arc->barred |= !duties_have(paid, *duty);
            any |= arc->barred;
        }
    }
    return any;
}

static void set_marks(const NodeId *nodes, size_t count, uint32_t mark) {
    for (size_t i = 0; i < count; i++)
        *mark_of(nodes[i]) = mark;
}

static void judge(const NodeId *nodes, size_t count) {
    static DutySet paid;
    uint32_t mark = last_fair - 1;
    set_marks(nodes, count, mark);
    if (tally(nodes, count, mark, &paid) && !(fairness == FAIR_WEAK && starves_a_task(nodes, count, &paid))) {
        bool can_incur = fairness == FAIR_STRONG || labels_duty_count() > ACTOR_COUNT;
        if (!can_incur || !bar_unpaid_arcs(nodes, count, mark, &paid)) {
            last_fair = mark;
            return;
        }
        for (size_t i = 0; i < count; i++)
            ARRAY_PUSH(to_split, nodes[i]);
    }
    set_marks(nodes, count, SETTLED);
}

static void enter(NodeId node, uint32_t order) {
    *mark_of(node) = order;
    ARRAY_PUSH(frames, (Frame){node, graph.vertices.items[node].first_arc, order});
    ARRAY_PUSH(open_nodes, node);
    GRAPH_EACH_ARC(arc, node)
        __builtin_prefetch(mark_of(arc->target));
    if (order % 4096 == 0)
        limits_poll();
}

/* Closes the component whose first node has been left. */
static void close_component(NodeId first) {
    size_t start = open_nodes.count - 1;
    while (open_nodes.items[start] != first)
        start--;
    judge(open_nodes.items + start, open_nodes.count - start);
    open_nodes.count = start;
}

static void walk_from(NodeId root, uint32_t *order) {
    if (*mark_of(root))
        return;
    for (enter(root, ++*order); frames.count;) {
        Frame *frame = &frames.items[frames.count - 1];
        uint32_t *low = mark_of(frame->node), end = graph.vertices.items[frame->node + 1].first_arc;
        for (; frame->arc < end; frame->arc++) {
            const GraphArc *arc = &graph.arcs.items[frame->arc];
            uint32_t reached = arc->barred ? SETTLED : *mark_of(arc->target);
            if (!reached)
                break;
            *low = reached < *low ? reached : *low;
        }
        if (frame->arc < end) { /* the same arc is looked at again on the way back */
            enter(graph.arcs.items[frame->arc].target, ++*order);
            continue;
        }
        frames.count--;
        if (*low == frame->order)
            close_component(frame->node);
    }
}

bool components_find(Fairness given) {
    fairness = given;
    last_fair = SETTLED;
    frames.count = open_nodes.count = to_split.count = 0;
    ARRAY_EACH(vertex, graph.vertices)
        vertex->mark = 0;
    graph.vertices.items[0].mark = SETTLED; /* stands for every node that has not been expanded */
    bool bars_optional = labels_any_optional && fairness != FAIR_NONE; /* spurious wakeups do not go on for ever */
    ARRAY_EACH(arc, graph.arcs)
        arc->barred = bars_optional && label_infos[arc->label].optional;

    /* Arcs mostly lead to later nodes, so starting from the last keeps the walks short and near in memory. */
    uint32_t order = 0;
    for (NodeId node = graph_end() - 1; node; node--)
        walk_from(node, &order);
    while (to_split.count) {
        Nodes nodes = to_split;
        to_split = (Nodes){};
        set_marks(nodes.items, nodes.count, order = 0);
        ARRAY_EACH(node, nodes)
            walk_from(*node, &order);
        free(nodes.items);
    }
    return last_fair != SETTLED;
}
