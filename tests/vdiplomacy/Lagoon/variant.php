<?php
// A variant made up for the tests (model-labelled), in the layout of vDiplomacy's folders.
class LagoonVariant extends WDVariant {
    public $fullName = 'The Lagoon';
    public $author = 'the <b>test</b> suite';
    public $countries = ['Venice', "Dalmatia"];
    public $convoyCoasts = ['7'];

    function __construct() {
        parent::__construct();
        $this->variantClasses['drawMap'] = 'Lagoon';
        $this->variantClasses['adjudicatorPreGame'] = 'Lagoon';
        # $this->variantClasses['processGame'] = 'Lagoon';
    }

    function initialize() { parent::initialize(); $this->supplyCenterTarget = 4; }

    function turnAsDate($turn) { return 'The year ' . (floor($turn / 2) + 1204); }
}
