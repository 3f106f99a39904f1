/* What a SysY program may call. Include it with `clang -include` to compile a .sy file as C. */
#pragma once

int getint(void);
int getch(void);
float getfloat(void);
int getarray(int items[]);
int getfarray(float items[]);
void putint(int value);
void putch(int character);
void putfloat(float value);
void putarray(int count, int items[]);
void putfarray(int count, float items[]);
void putf(const char* format, ...);
void _sysy_starttime(int line);
void _sysy_stoptime(int line);

#define starttime() _sysy_starttime(__LINE__)
#define stoptime() _sysy_stoptime(__LINE__)
