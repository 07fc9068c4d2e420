/* Rust's runtime has functions of libm's names that set no errno. The program must get libm's. */
#include <errno.h>
#include <math.h>
#include <qdsa.h>
#include <stdio.h>

int main(void) {
    volatile double negative = -4, zero = 0, result;
    errno = 0;
    result = sqrt(negative);
    int from_sqrt = errno;
    errno = 0;
    result = fmod(negative, zero);
    int from_fmod = errno;
    printf("libm: errno %d and %d; %s\n", from_sqrt, from_fmod, qdsa_status_name(0));
    return from_sqrt != EDOM || from_fmod != EDOM || !isnan(result);
}
