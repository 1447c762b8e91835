/* Student's t distribution. */
#pragma once

/* P(T > t) with `freedom` degrees of freedom, which need not be whole. */
double km_t_tail(double t, double freedom);
/* The t whose tail is `tail`, for a tail in (0, 0.5]. */
double km_t_critical(double tail, double freedom);
