import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.analysis.miscellaneous.ConditionalTokenFilter;
import org.apache.lucene.analysis.pattern.PatternReplaceCharFilter;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.analysis.synonym.SynonymGraphFilter;
import org.apache.lucene.analysis.synonym.SynonymMap;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;
import org.apache.lucene.analysis.util.TokenFilterFactory;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.memory.MemoryIndex;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.CharsRef;
import org.apache.lucene.util.QueryBuilder;

/**
 * Loads a synonyms file into Lucene.
 *
 * <p>{@code rules FILE} prints each mapping as its two terms with a tab between.
 *
 * <p>{@code search FILE INDEX_FILTERS QUERY_FILTERS} reads lines of a query, a tab and a document,
 * and prints whether each query matches. Filters have spaces between them, and each is a factory's
 * name with its arguments, as {@code name,key=value}. Two more do what Elasticsearch does: {@code
 * synonymsThroughChain} parses FILE with the filters before it, and {@code unlessSynonym:FILTER} is
 * a condition on the token's type. {@code replace:PATTERN} deletes a pattern from the text first.
 *
 * <p>{@code rank FILE INDEX_FILTERS QUERY_FILTERS DOCUMENTS} indexes the lines of DOCUMENTS, reads
 * queries, and prints for each the numbers of its best 1,000 lines under BM25, counted from 1.
 */
public class Lucene {
    static final PrintStream OUT = new PrintStream(System.out, true, StandardCharsets.UTF_8);

    public static void main(String[] args) throws Exception {
        Path file = Path.of(args[1]);
        if (args[0].equals("rules")) {
            printRules(file);
        } else if (args[0].equals("rank")) {
            rank(Path.of(args[4]), analyzer(file, args[2]), analyzer(file, args[3]));
        } else {
            search(file, analyzer(file, args[2]), analyzer(file, args[3]));
        }
    }

    static void printRules(Path file) throws Exception {
        // Throws if a real analyser deletes any term.
        parse(file, new SolrSynonymParser(true, true, new StandardAnalyzer()));
        parse(file, new SolrSynonymParser(true, true, new KeywordAnalyzer()) {
            @Override
            public void add(CharsRef input, CharsRef output, boolean keepInput) {
                OUT.println(input + "\t" + output);
                super.add(input, output, keepInput);
            }
        });
    }

    static SynonymMap parse(Path file, SolrSynonymParser parser) throws Exception {
        try (Reader reader = Files.newBufferedReader(file)) {
            parser.parse(reader);
        }
        return parser.build();
    }

    static void search(Path file, Analyzer forDocuments, Analyzer forQueries) throws Exception {
        QueryBuilder builder = new QueryBuilder(forQueries);
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = input.readLine()) != null; ) {
            String[] texts = line.split("\t");
            Query query = builder.createBooleanQuery("text", texts[0], BooleanClause.Occur.MUST);
            MemoryIndex index = new MemoryIndex();
            index.addField("text", texts[1], forDocuments);
            OUT.println(query != null && index.search(query) > 0);
        }
    }

    static void rank(Path documents, Analyzer forDocuments, Analyzer forQueries) throws Exception {
        var config = new IndexWriterConfig(forDocuments).setRAMBufferSizeMB(256);
        var writer = new IndexWriter(new ByteBuffersDirectory(), config);
        for (String line : Files.readAllLines(documents)) {
            writer.addDocument(List.of(new TextField("text", line, Field.Store.NO)));
        }
        var searcher = new IndexSearcher(DirectoryReader.open(writer));
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = input.readLine()) != null; ) {
            Query query = new QueryBuilder(forQueries).createBooleanQuery("text", line);
            StringJoiner numbers = new StringJoiner(" ");
            for (ScoreDoc hit : searcher.search(query, 1000).scoreDocs) {
                numbers.add(String.valueOf(hit.doc + 1));
            }
            OUT.println(numbers);
        }
    }

    static Analyzer analyzer(Path file, String filters) throws Exception {
        List<UnaryOperator<TokenStream>> steps = new ArrayList<>();
        String deleted = "";
        for (String filter : filters.split(" ")) {
            if (filter.startsWith("replace:")) {
                deleted = filter.substring("replace:".length());
            } else if (filter.equals("synonymsThroughChain")) {
                var parser = new SolrSynonymParser(true, true, chain(deleted, steps));
                SynonymMap map = parse(file, parser);
                steps.add(stream -> new SynonymGraphFilter(stream, map, false));
            } else if (filter.startsWith("unlessSynonym:")) {
                TokenFilterFactory inner = factory(filter.split(":")[1], file.getParent());
                steps.add(stream -> new ConditionalTokenFilter(stream, inner::create) {
                    @Override
                    protected boolean shouldFilter() {
                        return !getAttribute(TypeAttribute.class).type().equals("SYNONYM");
                    }
                });
            } else {
                steps.add(factory(filter, file.getParent())::create);
            }
        }
        return chain(deleted, steps);
    }

    static TokenFilterFactory factory(String filter, Path folder) throws Exception {
        List<String> parts = List.of(filter.split("[,=]"));
        Map<String, String> arguments = new HashMap<>();
        for (int i = 1; i < parts.size(); i += 2) {
            arguments.put(parts.get(i), parts.get(i + 1));
        }
        return CustomAnalyzer.builder(folder).withTokenizer("standard")
            .addTokenFilter(parts.get(0), arguments).build().getTokenFilterFactories().get(0);
    }

    static Analyzer chain(String deleted, List<UnaryOperator<TokenStream>> filters) {
        return new Analyzer() {
            @Override
            protected Reader initReader(String field, Reader reader) {
                return new PatternReplaceCharFilter(Pattern.compile(deleted), "", reader);
            }

            @Override
            protected TokenStreamComponents createComponents(String field) {
                Tokenizer tokenizer = new StandardTokenizer();
                TokenStream stream = tokenizer;
                for (var filter : filters) {
                    stream = filter.apply(stream);
                }
                return new TokenStreamComponents(tokenizer, stream);
            }
        };
    }
}
