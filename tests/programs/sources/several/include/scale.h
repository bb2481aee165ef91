#pragma once
int scaled(int value);
extern "C" int offset(void);
