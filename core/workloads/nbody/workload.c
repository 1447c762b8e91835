/* The nbody workload: one step of point charges, all pairs. */
#include "workloads/nbody/nbody.h"

#include "base/memory.h"

#include "workloads/helpers.h"
#include "workloads/workloads.h"

/* In f32 the bound on a long sum would hide a missing term. So each probe leaves one class of the
 * bodies charged. */
enum { CLASS_BODIES = 1024, MOST_PROBES = 32, FLOPS_A_PAIR = 20 };

struct opened {
    km_nbody system;
    const km_body_field *whole, *by_class;
};

static int64_t classes_of(int64_t bodies)
{
    return KM_MIN((bodies + CLASS_BODIES - 1) / CLASS_BODIES, MOST_PROBES);
}

static bool needs_probes(const char *precision)
{
    return km_precision_named(precision)->roundoff > DBL_EPSILON;
}

static km_status prepare(const km_input *input, km_store *store, km_error *error)
{
    const int64_t bodies = (int64_t)km_number(input->keys, "bodies"), classes = classes_of(bodies);
    const km_nbody system = {sizeof system, 0, bodies, {0.5, -1.25, 2}, 0x1p-7, 0x1p-12};
    const uint64_t bytes = (uint64_t)bodies * sizeof(km_body_field);
    void *whole = NULL, *by_class = NULL;
    store->set_column(store, "bodies", (double)bodies);
    store->set_column(store, "steps_s", 1);
    store->set_column(store, "interactions_s", (double)bodies * (double)bodies);
    KM_TRY(km_store_copy(store, "system", &system, sizeof system, error));
    KM_TRY(store->create(store, "whole", bytes, &whole, error));
    KM_EACH_LISTED(precision, input->precisions)
        if (classes > 1 && !by_class && needs_probes(*precision))
            KM_TRY(store->create(store, "by_class", (uint64_t)classes * bytes, &by_class, error));
    return km_nbody_fields(&system, classes, whole, by_class, error);
}

static km_status open_problem(const km_store *store, km_problem *problem, km_error *error)
{
    (void)error;
    struct opened *opened = problem->state = km_alloc(1, sizeof *opened);
    km_nbody *system = &opened->system;
    *system = *(const km_nbody *)store->find(store, "system", NULL);
    system->value_bytes = km_precision_named(problem->precision)->bytes;
    opened->whole = store->find(store, "whole", NULL);
    opened->by_class =
        needs_probes(problem->precision) ? store->find(store, "by_class", NULL) : NULL;
    problem->data = system;
    problem->probes = opened->by_class ? (uint32_t)classes_of(system->bodies) : 0;
    problem->flag = opened->by_class && system->bodies > 2 * CLASS_BODIES * MOST_PROBES
                        ? "partly_checked"
                        : NULL;
    problem->input_bytes = problem->output_bytes =
        8 * (uint64_t)system->bodies * system->value_bytes;
    problem->flops = FLOPS_A_PAIR * (double)system->bodies * (double)system->bodies;
    problem->bytes = 2 * (double)problem->input_bytes;
    return KM_OK;
}

static km_body_state body_in(const km_problem *problem, uint32_t trial, int64_t index)
{
    km_body_state body = km_body_at(index + (trial == KM_TRIAL_WARM_UP));
    if (trial >= KM_TRIAL_FIRST_PROBE && index % problem->probes != trial - KM_TRIAL_FIRST_PROBE)
        body.charge = 0;
    return body;
}

/* Where the vectors have one of a body's eight numbers. */
static int64_t index_of(const km_nbody *system, int64_t body, int number)
{
    return 4 * (body + (number / 4) * system->bodies) + number % 4;
}

static void fill(const km_problem *problem, uint32_t trial, void *input)
{
    const km_nbody *system = problem->data;
    const km_precision *precision = km_precision_named(problem->precision);
    for (int64_t i = 0; i < system->bodies; i++) {
        const km_body_state body = body_in(problem, trial, i);
        for (int axis = 0; axis < 4; axis++) {
            km_put(precision, input, index_of(system, i, axis),
                   axis < 3 ? body.place[axis] : body.charge);
            km_put(precision, input, index_of(system, i, 4 + axis),
                   axis < 3 ? body.velocity[axis] : body.charge_per_mass);
        }
    }
}

static km_status judge(const km_problem *problem, uint32_t trial, const void *output,
                       double *error_ratio, km_error *error)
{
    const struct opened *opened = problem->state;
    const km_nbody *system = &opened->system;
    const km_precision *precision = km_precision_named(problem->precision);
    const bool probe = trial >= KM_TRIAL_FIRST_PROBE;
    const km_body_field *fields =
        probe ? opened->by_class + (trial - KM_TRIAL_FIRST_PROBE) * system->bodies : opened->whole;
    const int64_t terms = probe ? system->bodies / problem->probes + 1 : system->bodies;
    km_tally tally = {0};
    for (int64_t i = 0; i < system->bodies; i++) {
        km_expected expected[8];
        km_nbody_expect(system, precision, body_in(problem, trial, i), fields[i], terms, expected);
        for (int number = 0; number < 8; number++) {
            const int64_t at = index_of(system, i, number);
            km_tally_add(&tally, at, km_load(precision, output, at), expected[number]);
        }
    }
    return km_tally_verdict(&tally, probe ? "with most charges masked, state" : "state",
                            8 * system->bodies, error_ratio, error);
}

const km_workload km_nbody_workload = {
    .size = sizeof(km_workload),
    .version = KM_NBODY_VERSION,
    .name = "nbody",
    .help = "one step of point charges in a magnetic field, all pairs",
    .precisions = KM_REAL_PRECISIONS,
    .generators = KM_ONE_GENERATOR("nbody", "seeded charges in a cube",
                                   KM_WHOLE_KEY("bodies", NULL, 1, 0x1p24, "point charges")),
    .columns = KM_COLUMNS(KM_COLUMN(KM_TRAIT, "bodies", "point charges"),
                          KM_COLUMN(KM_RATE, "steps_s", "time steps a second"),
                          KM_COLUMN(KM_RATE, "interactions_s", "ordered pairs a second")),
    .conformance = (const char *const[]){"nbody:bodies=1", "nbody:bodies=33", "nbody:bodies=256",
                                         "nbody:bodies=1025", "nbody:bodies=2100", NULL},
    .prepare = prepare,
    .open = open_problem,
    .fill = fill,
    .judge = judge,
    .close = km_close_state,
    .size_column = "bodies",
    .counting = "each of the N² interactions is 20 FLOPs",
};
