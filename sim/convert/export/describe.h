/* The page that goes with exported vectors, and says what each field is. */
#ifndef SIM_CONVERT_EXPORT_DESCRIBE_H
#define SIM_CONVERT_EXPORT_DESCRIBE_H

#include "convert/export/vectors.h"

#include <stdio.h>

void describe_vectors(FILE *out, const scene *s, const vector_options *options);

#endif
