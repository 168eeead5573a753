/* Reads a source's lines, and finds the genes that its marks declare. */
#pragma once

#include "evolver/blueprint/blueprint.h"

/* A bad mark's error gives the file, the line, the cause and the remedy. */
EvoBlueprint *evo_blueprint_parse(const char *path, GBytes *bytes, GError **error);

/* The value in "NAME equ VALUE", or NULL. */
const char *evo_find_equ_value(const char *code);
