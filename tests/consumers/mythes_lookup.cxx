// Usage: mythes_lookup INDEX DATA. For each word on standard input, prints a line of the word and
// the synonyms, with tabs between, for each meaning that libmythes finds.
#include <iostream>
#include <string>

#include <mythes.hxx>

int main(int, char **argv) {
    MyThes thesaurus(argv[1], argv[2]);
    for (std::string word; std::getline(std::cin, word);) {
        mentry *meanings = nullptr;
        int count = thesaurus.Lookup(word.c_str(), word.size(), &meanings);
        for (int m = 0; m < count; m++) {
            std::cout << word;
            for (int s = 0; s < meanings[m].count; s++) std::cout << '\t' << meanings[m].psyns[s];
            std::cout << '\n';
        }
        thesaurus.CleanUpAfterLookup(&meanings, count);
    }
}
