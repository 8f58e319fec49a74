import java.io.File;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.profiles.OWL2DLProfile;
import org.semanticweb.owlapi.profiles.OWLProfileReport;

/** Loads each file with the OWL API and prints: in OWL 2 DL or not, classes, individuals, triples not understood. */
public class CheckProfile {
    public static void main(String[] paths) throws Exception {
        for (String path : paths) {
            OWLOntology ontology = OWLManager.createOWLOntologyManager().loadOntologyFromOntologyDocument(new File(path));
            OWLProfileReport report = new OWL2DLProfile().checkOntology(ontology);
            report.getViolations().stream().limit(5).forEach(System.err::println);
            long unparsed = ontology.getNonnullFormat().getOntologyLoaderMetaData().get().getUnparsedTriples().count();
            System.out.println(report.isInProfile() + " " + ontology.classesInSignature().count() + " "
                + ontology.individualsInSignature().count() + " " + unparsed);
        }
    }
}
