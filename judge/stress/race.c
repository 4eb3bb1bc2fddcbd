#include "stress/race.h"

#include "base/system/parallel.h"

#include <stdlib.h>

struct track {
    struct session *session;
    const struct race *race;
    pthread_mutex_t lock;
    int runners;
    size_t given;
    bool over;
    struct hits hits;
    size_t *numbers; /* of the hits, in the sequence */
};

/* With the lock held. */
static void add_hit(struct track *track, struct search_candidate candidate, size_t number)
{
    size_t at = track->hits.count, count = at;
    ARRAY_PUSH(track->hits.candidates, track->hits.count)->seed = 0;
    *ARRAY_PUSH(track->numbers, count) = 0;
    for (; at > 0 && track->numbers[at - 1] > number; at--) {
        track->hits.candidates[at] = track->hits.candidates[at - 1];
        track->numbers[at] = track->numbers[at - 1];
    }
    track->hits.candidates[at] = candidate;
    track->numbers[at] = number;
    track->over |= !track->race->to_the_end;
}

static void run(void *context)
{
    struct track *track = context;
    const struct race *race = track->race;
    pthread_mutex_lock(&track->lock);
    struct trial *trial = track->session->trials[track->runners++];
    while (!track->over) {
        struct search_candidate candidate = {0};
        if (session_cancelled(track->session) || !race->next(race->context, &candidate)) {
            track->over = true;
            break;
        }
        size_t number = track->given++;
        pthread_mutex_unlock(&track->lock);
        bool hit = race->hits(race->context, trial, &candidate);
        if (!hit)
            candidate_free(&candidate);
        pthread_mutex_lock(&track->lock);
        if (hit)
            add_hit(track, candidate, number);
    }
    pthread_mutex_unlock(&track->lock);
}

struct hits race_run(struct session *session, const struct race *race)
{
    struct track track = {session, race, PTHREAD_MUTEX_INITIALIZER};
    parallel_run(session->jobs, run, &track);
    free(track.numbers);
    return track.hits;
}

void hits_free(struct hits *hits)
{
    for (size_t i = 0; i < hits->count; i++)
        candidate_free(&hits->candidates[i]);
    free(hits->candidates);
    *hits = (struct hits){0};
}
