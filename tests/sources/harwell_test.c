/* Harwell-Boeing and Rutherford-Boeing files. */
#include "understood.h"

SUITE(harwell);

#define HEADER(type, formats) "title\n 3 1 1 1\n" type "  2  2  3  0\n" formats "\n"

Test(harwell, types_and_fortran_fields_are_read)
{
    static const char *const cases[][2] = {
        {HEADER("RUA", "(3I1) (3I1) (3E9.2)") "134\n122\n-1.00E+00-2.50D-01 3.00E 01\n",
         "2x2 1,1=-1 2,1=-0.25 2,2=30"},
        {HEADER("rsa", "(2i3) (9i3) (1P,2F6.1)") "  1  3\n  4\n1 2 2\n  10.0 2.0e0\n  30.0\n",
         "2x2 1,1=1 1,2=2 2,1=2 2,2=3"},
        {HEADER("pza", "(3I2) (3I2)") " 1 3 4\r\n 1 2 2", "2x2 1,1=1 1,2=-1 2,1=1 2,2=1"},
        {HEADER("CHA", "(3I2) (3I2) (6F4.1)") " 1 3 4\n 1 2 2\n 1.0 0.0 2.0 9.0 3.0 0.0\n",
         "2x2 1,1=1+0i 1,2=2-9i 2,1=2+9i 2,2=3+0i"},
        {"t\n 4 1 1 1 1\nIRA 1 2 1 0\n(3I2) (3I2) (3I2) (3I2)\nF 1 0\n 1 1 2\n 1\n 7\n 9\n",
         "1x2 1,2=7"},
    };
    for (size_t i = 0; i < KM_COUNT(cases); i++)
        cr_expect_str_eq(understood(cases[i][0]), cases[i][1], "%s gave %s", cases[i][0],
                         understood(cases[i][0]));
}

Test(harwell, damage_is_refused_with_its_line)
{
    static const char *const cases[][2] = {
        {HEADER("RSE", "(3I2) (3I2)"), "m.mtx:3: the file holds unassembled elements"},
        {HEADER("RUA", "(3I2) (3I2)"), "m.mtx:4: the format of the values"},
        {HEADER("PUA", "(3I2) (3I2)") " 0 2 3\n", "zero-based"},
        {HEADER("PUA", "(3I2) (3I2)") " 1 3 9\n", "m.mtx:5: 9 among the column pointers"},
        {HEADER("PUA", "(3I2) (3I2)") " 1 3 4\n 1 2 3\n", "m.mtx:6: 3 among the row indices"},
        {HEADER("PUA", "(3I2) (3I2)") " 1 3 4\n",
         "m.mtx:5: the file ends with 3 of its row indices"},
        {HEADER("PSA", "(3I2) (3I2)") " 1 3 4\n 1 2 1\n", "both triangles"},
        {HEADER("RUA", "(3I2) (3I2) (3F4.2)") " 1 3 4\n 1 2 2\n 100 200 300\n", "m.mtx:7: field 1"},
    };
    for (size_t i = 0; i < KM_COUNT(cases); i++)
        expect_in(understood(cases[i][0]), cases[i][1]);
}
