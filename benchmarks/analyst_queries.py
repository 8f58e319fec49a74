"""What an analyst might ask of business news."""

# These touch a part of the graph that does not grow with it.
SELECTIVE = {
    "one entity's roles": """
        SELECT ?type ?role ?sentence { ?e ?role [ eg:entity/rdfs:label "Texaco" ] ; a ?type ;
          eg:sentence/rdfs:label ?sentence . ?role rdfs:subPropertyOf eg:role }""",
    "one story's events": """
        SELECT ?type ?trigger ?time { ?d dct:identifier "test/14826" . GRAPH ?d { ?e a ?type ; eg:lemma ?trigger ;
          eg:start ?start OPTIONAL { ?e role:Time/rdfs:label ?time } } } ORDER BY ?start""",
    "what one person said": """
        SELECT ?message ?time { ?e a frame:Statement ; role:Speaker/eg:entity/rdfs:label "James Baker" ;
          role:Message/rdfs:label ?message OPTIONAL { ?e role:Time/rdfs:label ?time } }""",
    "who appears with Iran": """
        SELECT ?name (COUNT(DISTINCT ?e) AS ?n) { ?iran rdfs:label "Iran" ; a eg:Place . ?m eg:entity ?iran .
          ?e ?r1 ?m ; ?r2 [ eg:entity ?other ] . ?other rdfs:label ?name FILTER (?other != ?iran) }
        GROUP BY ?name ORDER BY DESC(?n) ?name LIMIT 20""",
    "did Iran attack": 'ASK { ?e a frame:Attack ; eg:status eg:Asserted ; role:Assailant/eg:entity/rdfs:label "Iran" }',
}

QUERIES = {
    "attacks": """
        SELECT (SUBSTR(STR(?issued), 1, 10) AS ?published) ?attacker ?target ?according_to ?sentence
        WHERE {
          ?attacks rdfs:subPropertyOf* fe:Attack.Assailant .
          ?suffers rdfs:subPropertyOf* fe:Attack.Victim .
          ?event ?attacks [ rdfs:label ?attacker ] ;
                 ?suffers [ rdfs:label ?target ] ;
                 eg:status eg:Asserted ;
                 eg:sentence/rdfs:label ?sentence ;
                 prov:wasDerivedFrom ?document .
          OPTIONAL { ?event eg:reportedBy/(role:Speaker|role:Communicator)/rdfs:label ?according_to }
          OPTIONAL { ?document dct:issued ?issued }
        }
        ORDER BY ?issued ?sentence ?attacker ?target""",
    "ace-attacks": """
        SELECT ?type ?trigger ?attacker ?target ?according_to ?sentence
        WHERE {
          ?type eg:aceType ace:Conflict.Attack .
          ?event a ?type ;
                 rdfs:label ?trigger ;
                 eg:status eg:Asserted ;
                 eg:sentence/rdfs:label ?sentence .
          OPTIONAL { ?event ?attacks [ rdfs:label ?attacker ] . ?attacks eg:aceRole ace:Attacker }
          OPTIONAL { ?event ?suffers [ rdfs:label ?target ] . ?suffers eg:aceRole ace:Target }
          OPTIONAL { ?event eg:reportedBy/(role:Speaker|role:Communicator)/rdfs:label ?according_to }
        }
        ORDER BY ?sentence ?event""",
    "ace": """
        SELECT ?event ?subtype ?trigger ?status ?role ?filler ?according_to
        WHERE {
          ?event a/eg:aceType ?subtype ;
                 rdfs:label ?trigger ;
                 eg:status ?status ;
                 eg:lemma ?lemma .
          FILTER (EXISTS { ?subtype eg:aceLemma ?lemma } || NOT EXISTS { ?subtype eg:aceLemma [] })
          OPTIONAL { ?event eg:reportedBy/(role:Speaker|role:Communicator)/rdfs:label ?according_to }
          OPTIONAL {
            ?event ?property [ rdfs:label ?filler ] .
            ?property eg:aceRole ?role .
            ?subtype eg:hasAceRole ?role .
          }
        }
        ORDER BY ?subtype ?event ?role""",
}
QUERIES |= SELECTIVE | {
    "attacks, with subtypes": "SELECT ?e { ?e a/rdfs:subClassOf* frame:Attack }",
    "events by type": "SELECT ?type (COUNT(*) AS ?n) { ?e eg:status eg:Asserted ; a ?type } GROUP BY ?type",
    "occurrences by type": """
        SELECT ?type (COUNT(DISTINCT ?o) AS ?n) { ?e eg:status eg:Asserted ; a ?type ; eg:occurrence ?o }
        GROUP BY ?type""",
    "events by status": "SELECT ?status (COUNT(*) AS ?n) { ?e eg:status ?status } GROUP BY ?status",
    "events by year": """
        SELECT ?year (COUNT(*) AS ?n) { ?e sem:hasEarliestBeginTimeStamp ?t } GROUP BY (YEAR(?t) AS ?year)""",
    "events in a period": """
        SELECT ?type ?t { ?e sem:hasEarliestBeginTimeStamp ?t ; a ?type
          FILTER (?t >= "1987-01-01T00:00:00"^^xsd:dateTime && ?t < "1987-07-01T00:00:00"^^xsd:dateTime) }""",
    "most named organisations": """
        SELECT ?name (COUNT(*) AS ?n) { ?m eg:entity ?o . ?o a eg:Organization ; rdfs:label ?name }
        GROUP BY ?name ORDER BY DESC(?n) ?name LIMIT 25""",
    "purchases and sales": """
        SELECT ?buyer ?goods ?money { { ?e a frame:Commerce_buy } UNION { ?e a frame:Commerce_sell }
          ?e role:Goods/rdfs:label ?goods OPTIONAL { ?e role:Buyer/rdfs:label ?buyer }
          OPTIONAL { ?e role:Money/rdfs:label ?money } }""",
    "largest amounts": """
        SELECT ?n ?text { ?m eg:quantity ?n ; rdfs:label ?text FILTER (?n > 1000000) }
        ORDER BY DESC(?n) ?text LIMIT 20""",
    "rises by percent": """
        SELECT ?lemma (COUNT(*) AS ?n) (MAX(?q) AS ?most) (SUM(?q) AS ?total) { ?e a frame:Change_position_on_a_scale ;
          eg:lemma ?lemma ; role:Difference/eg:quantity ?q } GROUP BY ?lemma HAVING (COUNT(*) > 3)""",
    "sentences with a word": """
        SELECT ?text { ?s a eg:Sentence ; rdfs:label ?text FILTER CONTAINS(LCASE(?text), "earthquake") }""",
    "goods by pattern": """
        SELECT ?goods { ?e role:Goods/rdfs:label ?goods FILTER REGEX(?goods, "wheat|maize|corn", "i") }""",
    "denials": """
        SELECT ?type ?sentence { VALUES ?type { frame:Commerce_buy frame:Commerce_sell frame:Getting frame:Attack }
          ?e a ?type ; eg:status eg:Negated ; eg:sentence/rdfs:label ?sentence }""",
    "purchases with no price": """
        SELECT ?e { ?e a frame:Commerce_buy ; eg:status eg:Asserted FILTER NOT EXISTS { ?e role:Money [] } }""",
    "buyers who never sell": """
        SELECT DISTINCT ?name { ?e role:Buyer/eg:entity ?who . ?who rdfs:label ?name
          MINUS { ?other role:Seller/eg:entity ?who } }""",
    "a scenario": """
        SELECT ?type ?trigger { ?e a ?type ; rdfs:label ?trigger ; eg:confidence ?c .
          ?type eg:inScenario frame:Crime_scenario FILTER (?c >= 0.8) }""",
    "busiest stories": """
        SELECT ?id ?n { ?d dct:identifier ?id { SELECT ?d (COUNT(*) AS ?n)
          { ?e eg:status eg:Asserted ; prov:wasDerivedFrom ?d } GROUP BY ?d ORDER BY DESC(?n) ?d LIMIT 10 } }""",
    "two events in a sentence": """
        SELECT ?type (COUNT(*) AS ?n) { ?a a frame:Attack ; eg:sentence ?s . ?b eg:sentence ?s ; a ?type
          FILTER (?a != ?b) } GROUP BY ?type""",
    "a graph of buyers": """
        CONSTRUCT { ?buyer <urn:mine:boughtFrom> ?seller }
        { ?e role:Buyer/eg:entity ?buyer ; role:Seller/eg:entity ?seller }""",
}
