/* Changes of configuration, none of which may cost a line of lines.h. They exit on failure. */
#ifndef TESTS_SOAK_CHANGES_H
#define TESTS_SOAK_CHANGES_H

void load_configuration(void);
void change_configuration(unsigned int turn);

#endif
