// A capture's settings, device and counts as text, for `info` to list and `diff` to compare.
#ifndef CULET_CAPTURE_FACTS_H
#define CULET_CAPTURE_FACTS_H

#include <culet/culet_diagnostics.h>

typedef enum fact_topic { TOPIC_SETTINGS, TOPIC_DEVICE, TOPIC_COUNTS, TOPIC_COUNT } fact_topic;

enum { MAX_FACTS = 56 };

typedef struct fact_list {
    const char *topic;
    uint32_t count;
    struct fact {
        const char *name;
        char text[512];
    } facts[MAX_FACTS];
} fact_list;

// Every capture gives the same names in the same order.
void list_facts(const culet_capture *capture, fact_topic topic, fact_list *list);

#endif
