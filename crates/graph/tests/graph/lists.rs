use mnet_graph::{read_folds, read_names};

use crate::support::{Files, network};

#[test]
fn a_list_is_read_as_people_type_it() {
    let forms = [
        "TP53\nMDM2\nNA\n",
        "\u{feff}TP53\r\n\r\n MDM2 \r\nNA\r\nTP53",
        "TP53, MDM2, NA",
        "TP53 MDM2\nNA\n",
        "TP53;MDM2;NA;\n",
        "# mine\ngene\n\"TP53\"\n'MDM2'\nNA # not missing\n",
        "Genes:\n- TP53\n- MDM2\n- NA\n",
        "rank,Gene symbol,logFC\n1,TP53,2\n2,MDM2,1\n3,NA,0\n",
        "TP53\t0.5\nMDM2\t-1.5\nNA\t2.0\n",
    ];
    for form in forms {
        let files = Files::new();
        assert_eq!(
            read_names(&files.write("list.txt", form)).unwrap().names,
            ["TP53", "MDM2", "NA"],
            "{form:?}"
        );
    }
    let files = Files::new();
    assert!(read_names(&files.write("list.txt", ">TP53\nMEEP\n")).unwrap_err().to_string().contains("FASTA"));
    assert!(read_names(&files.write("list.txt", "\n")).unwrap_err().to_string().contains("empty"));
}

#[test]
fn folds_are_read_with_or_without_a_header() {
    let files = network("A B\nB C\n");
    let proteins = files.load().0.proteins;
    let read = |content: &str| {
        read_folds(&files.write("folds.txt", content), &proteins).map_err(|error| error.to_string())
    };
    for form in ["A\t1\nC\t2\nX\t1\n", "protein,fold\nA,1\nC,2.0\nA,1\n", "fold;gene\n1;a\n2;C\n"] {
        assert_eq!(read(form).unwrap(), [Some(1), None, Some(2)], "{form:?}");
    }
    assert!(read("A 1\nB 1\nA 2\n").unwrap_err().contains("line 3: \"A\" is in fold 1 and in fold 2"));
    assert!(read("A 1\nB 1.5\n").unwrap_err().contains("line 2: the fold \"1.5\""));
    for first in ["C\tfold 1", "C\tfold1", "C\tFold_1"] {
        let rows = format!("{first}\nA\t1\nB\t2\nX\t2\n");
        assert!(read(&rows).unwrap_err().contains("line 1: the fold"), "{first}");
        assert!(read(&rows.replace('\t', " ")).unwrap_err().contains("line 1: the fold"), "{first}");
    }
    assert!(read("X 1\nY 2\n").unwrap_err().contains("no protein of the networks"));
}
