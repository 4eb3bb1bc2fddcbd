/* Each file is normalized to its tokens with one space after each, and the results are compared
 * with memcmp. Normalizing has no branch that depends on the data, so it is as fast for one-digit
 * tokens as for long ones. */
#include "compare/fast_tokens.h"

#include <string.h>
#include <sys/param.h>

enum { CHUNK = 8 * 1024 };

struct normalizer {
    struct reader *reader;
    bool ignore_case;
    bool after_space;
    size_t at, size; /* text[at..size) is yet to be compared */
    unsigned char text[CHUNK];
};

static void normalize_bytes(struct normalizer *normalizer, const unsigned char *from, size_t count)
{
    bool after_space = normalizer->after_space, ignore_case = normalizer->ignore_case;
    size_t size = normalizer->size;
    for (size_t i = 0; i < count; i++) {
        bool space = byte_is_space(from[i]);
        int byte = ignore_case ? byte_lower(from[i]) : from[i];
        normalizer->text[size] = space ? ' ' : byte;
        size += !(space & after_space);
        after_space = space;
    }
    normalizer->after_space = after_space;
    normalizer->size = size;
}

#ifdef __x86_64__
#include <immintrin.h>
#include <pthread.h>

#define VECTORIZED __attribute__((target("ssse3,popcnt")))

/* Indexed by a mask of which of eight bytes to keep: the shuffle that moves those to the front. */
static unsigned char gathers[256][8];

static void fill_gathers(void)
{
    for (unsigned keep = 0; keep < 256; keep++)
        for (unsigned from = 0, to = 0; from < 8; from++)
            if (keep >> from & 1)
                gathers[keep][to++] = from;
}

VECTORIZED static inline __m128i bytes_between(__m128i bytes, char low, char high)
{
    __m128i above = _mm_sub_epi8(bytes, _mm_set1_epi8(low));
    return _mm_cmpeq_epi8(above, _mm_min_epu8(above, _mm_set1_epi8((char)(high - low))));
}

/* Writes eight bytes, starting with those of the low eight that `keep` selects. Returns the end of
 * the selected ones. */
VECTORIZED static inline unsigned char *gather(unsigned char *to, __m128i bytes, unsigned keep)
{
    _mm_storeu_si64(to, _mm_shuffle_epi8(bytes, _mm_loadu_si64(gathers[keep])));
    return to + __builtin_popcount(keep);
}

VECTORIZED static void normalize_vectors(struct normalizer *normalizer, const unsigned char *from,
                                         size_t count)
{
    const __m128i blank = _mm_set1_epi8(' ');
    const __m128i case_bit = _mm_set1_epi8(normalizer->ignore_case ? 'a' - 'A' : 0);
    unsigned after_space = normalizer->after_space;
    unsigned char *to = normalizer->text + normalizer->size;
    for (size_t i = 0; i < count; i += 16) {
        __m128i bytes = _mm_loadu_si128((const __m128i_u *)(from + i));
        __m128i control = bytes_between(bytes, '\t', '\r');
        bytes = _mm_max_epu8(bytes, control & blank) | (bytes_between(bytes, 'A', 'Z') & case_bit);
        unsigned spaces = _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, blank));
        unsigned keep = ~(spaces & (spaces << 1 | after_space));
        after_space = spaces >> 15;
        to = gather(to, bytes, keep & 0xff);
        to = gather(to, _mm_srli_si128(bytes, 8), keep >> 8 & 0xff);
    }
    normalizer->after_space = after_space;
    normalizer->size = to - normalizer->text;
}

/* Returns how many of the bytes it took. */
static size_t normalize_with_simd(struct normalizer *normalizer, const unsigned char *from,
                                  size_t count)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    count -= count % 16;
    if (count == 0 || !__builtin_cpu_supports("ssse3") || !__builtin_cpu_supports("popcnt"))
        return 0;
    pthread_once(&once, fill_gathers);
    normalize_vectors(normalizer, from, count);
    return count;
}
#else
#define normalize_with_simd(normalizer, from, count) 0
#endif

/* Returns how much normalized text is ready; 0 at the end. */
static size_t normalizer_available(struct normalizer *normalizer)
{
    struct reader *reader = normalizer->reader;
    while (normalizer->at == normalizer->size) {
        normalizer->at = normalizer->size = 0;
        size_t available = reader_available(reader);
        if (available == 0) {
            normalize_bytes(normalizer, (const unsigned char *)" ", 1);
            break;
        }
        size_t count = MIN(available, CHUNK);
        const unsigned char *from = reader->window + reader->at;
        size_t done = normalize_with_simd(normalizer, from, count);
        normalize_bytes(normalizer, from + done, count - done);
        reader->at += count;
    }
    return normalizer->size - normalizer->at;
}

static void normalizer_init(struct normalizer *normalizer, struct reader *reader, bool ignore_case)
{
    normalizer->reader = reader;
    normalizer->ignore_case = ignore_case;
    normalizer->after_space = true;
    normalizer->at = normalizer->size = 0;
}

bool fast_tokens_equal(struct reader *a, struct reader *b, bool ignore_case)
{
    struct normalizer left, right;
    normalizer_init(&left, a, ignore_case);
    normalizer_init(&right, b, ignore_case);
    for (;;) {
        size_t in_left = normalizer_available(&left), in_right = normalizer_available(&right);
        size_t size = MIN(in_left, in_right);
        if (size == 0)
            return in_left == in_right;
        if (memcmp(left.text + left.at, right.text + right.at, size) != 0)
            return false;
        left.at += size;
        right.at += size;
    }
}
