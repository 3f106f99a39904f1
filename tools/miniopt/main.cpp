#include "driver.h"

int main(int argc, char** argv) { return miniopt::runMiniopt(argc, argv); }
