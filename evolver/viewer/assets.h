/* The files beside this one that the build turns into strings, so that a page needs no installed
 * file. */
#pragma once

extern const char EVO_PAGE_STYLE[];    /* page.css */
extern const char EVO_VIEWER_STYLE[];  /* viewer.css, which adds to it */
extern const char EVO_VIEWER_BODY[];   /* viewer.html */
extern const char EVO_VIEWER_SCRIPT[]; /* the viewer's .js files */
