import java.io.*;

class Print {
    static void usual(int n, String line) {
        // usual:
        for (int i = 0; i < n; i++)
            System.out.println(line);
    }

    static void buffered(int n, String line) {
        // buffered:
        var out = new PrintWriter(System.out);
        for (int i = 0; i < n; i++)
            out.println(line);
        out.flush();
    }

    public static void main(String[] words) throws IOException {
        var requests = new BufferedReader(new InputStreamReader(System.in));
        for (String n; (n = requests.readLine()) != null; System.err.print("done\n"))
            if (words[0].equals("usual")) usual(Integer.parseInt(n), words[1]);
            else buffered(Integer.parseInt(n), words[1]);
    }
}
