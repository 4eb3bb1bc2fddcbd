#include "compare/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    /* The midpoint between two doubles has at most 768 significant digits. So for rounding, all
     * that matters about later digits is whether any of them is not zero. */
    KEPT_DIGITS = 800,
    EXACT_DIGITS = 15, /* a double holds such an integer exactly */
};

/* Exponents stop growing here. No file has enough digits to bring such a number back in range. */
#define HUGE_EXPONENT 100000000000000000LL

/* digits * base^scale * (10 or 2)^exponent */
struct numeral {
    int base;
    char digits[KEPT_DIGITS + 1];
    int count;
    bool any_digit, dropped_nonzero;
    int64_t scale, exponent;
};

static bool is_digit(int byte, int base)
{
    return (byte >= '0' && byte <= '9') ||
           (base == 16 && byte_lower(byte) >= 'a' && byte_lower(byte) <= 'f');
}

/* Returns whether it is a minus. */
static bool read_sign(struct reader *reader)
{
    int byte = reader_peek(reader);
    if (byte == '+' || byte == '-')
        reader_advance(reader);
    return byte == '-';
}

static void read_base(struct reader *reader, bool allow_hex, struct numeral *numeral)
{
    numeral->base = 10;
    numeral->any_digit = reader_peek(reader) == '0';
    if (numeral->any_digit && byte_lower(reader_advance(reader)) == 'x' && allow_hex) {
        reader_advance(reader);
        numeral->base = 16;
        numeral->any_digit = false;
    }
}

static void read_digits(struct reader *reader, bool fraction, struct numeral *numeral)
{
    for (int byte = reader_peek(reader); is_digit(byte, numeral->base);
         byte = reader_advance(reader)) {
        numeral->any_digit = true;
        numeral->scale -= fraction;
        if (numeral->count == KEPT_DIGITS) {
            numeral->scale++;
            numeral->dropped_nonzero |= byte != '0';
        } else if (numeral->count > 0 || byte != '0') {
            numeral->digits[numeral->count++] = (char)byte;
        }
    }
}

static bool read_exponent(struct reader *reader, struct numeral *numeral)
{
    if (byte_lower(reader_peek(reader)) != (numeral->base == 10 ? 'e' : 'p'))
        return true;
    reader_advance(reader);
    bool negative = read_sign(reader);
    if (!is_digit(reader_peek(reader), 10))
        return false;
    int64_t size = 0;
    for (int byte = reader_peek(reader); is_digit(byte, 10); byte = reader_advance(reader))
        if (size < HUGE_EXPONENT)
            size = size * 10 + (byte - '0');
    numeral->exponent = negative ? -size : size;
    return true;
}

/* The fast path. If both the digits and the power of ten are exact as doubles, one multiplication
 * or division rounds as strtod would. */
static bool convert_short(const struct numeral *numeral, double *value)
{
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    int64_t power = numeral->scale + numeral->exponent;
    if (numeral->base != 10 || numeral->count > EXACT_DIGITS || power < -22 || power > 22)
        return false;
    int64_t whole = 0;
    for (int i = 0; i < numeral->count; i++)
        whole = whole * 10 + (numeral->digits[i] - '0');
    *value = power < 0 ? (double)whole / powers[-power] : (double)whole * powers[power];
    return true;
}

static double convert(struct numeral *numeral)
{
    double value;
    if (convert_short(numeral, &value))
        return value;
    if (numeral->dropped_nonzero) {
        numeral->digits[numeral->count++] = '1';
        numeral->scale--;
    }
    /* Written without a point, the text means the same in every locale. */
    char text[KEPT_DIGITS + 32];
    bool hex = numeral->base == 16;
    snprintf(text, sizeof text, "0%s%.*s%c%lld", hex ? "x0" : "", numeral->count, numeral->digits,
             hex ? 'p' : 'e', (long long)numeral->scale * (hex ? 4 : 1) + numeral->exponent);
    return strtod(text, NULL);
}

bool number_read(struct reader *reader, bool allow_hex, double *value)
{
    struct numeral numeral; /* the digits need no clearing */
    numeral.count = 0;
    numeral.dropped_nonzero = false;
    numeral.scale = numeral.exponent = 0;

    bool negative = read_sign(reader);
    read_base(reader, allow_hex, &numeral);
    read_digits(reader, false, &numeral);
    if (reader_peek(reader) == '.') {
        reader_advance(reader);
        read_digits(reader, true, &numeral);
    }
    if (!numeral.any_digit || !read_exponent(reader, &numeral) ||
        !byte_ends_token(reader_peek(reader)))
        return false;
    *value = negative ? -convert(&numeral) : convert(&numeral);
    return isfinite(*value);
}
