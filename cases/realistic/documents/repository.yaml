documents:
  - name: proration-pennies
    format: mail
    title: "Re: one-penny differences after the library upgrade"
    domain: sedgeandtally.example
    parts:
      - by: Rosalind Okwuosa
        paragraphs:
          - >-
            Dear ${owner},
          - >-
            We have finished comparing the sample invoices you produced from the ${record} branch
            with the ones from your current release. Of 2,600 pairs, 2,583 are identical. The
            other seventeen differ by a single penny, always on an invoice where the customer
            changed plan part of the way through a month, and the difference goes in the
            customer's favour about as often as not.
          - >-
            As far as I can tell from the outside, the old library rounded the credit for unused
            days and the charge for the new plan separately, while the new one nets them first and
            rounds once. Sample ST-1408 is the easiest to follow: a credit of 6.125 and a charge
            of 14.204 used to give 8.07 and now give 8.08. Either method is defensible so long as
            it is used consistently. Across the whole sample the pennies net to three, and the tax
            totals for each month come out the same.
          - >-
            Could you let me know which month you expect ${record} to reach customers? I would
            like to put a line in the year-end file saying when the method changed, so that
            whoever does the audit does not spend an afternoon rediscovering it.
          - >-
            Kind regards, Rosalind
      - by: Ferris Nakamura
        paragraphs:
          - >-
            Hello ${owner}, hello Rosalind,
          - >-
            I look after the import into the ledger, so I ran the ${record} samples through our
            test books as well. Everything loaded. The one surprise was that invoices with nothing
            to pay now appear in the file, where previously they were left out. There were 106 of
            them, all free trials. They do no harm, and they close the gaps in the invoice
            numbering that Rosalind has been explaining to people for years.
          - >-
            For what it is worth, a gym chain we look after changed billing software in the middle
            of a quarter and did not mention it. Their books were out by 4.17 across some 11,000
            invoices, and a trainee and I spent three days on it, certain that so small a sum had
            to be one transposed figure. It was hundreds of pennies going both ways. Being told in
            advance is a real treat. The client never did understand why we were so cheerful on
            the third evening, having found nothing that needed correcting, and queried the hours
            on our bill, which I suppose was fair enough.
          - >-
            Dates in the new file carry a time and a zone after them. Our importer ignores both,
            but a spreadsheet will treat the column as text, so anybody who opens it to have a
            look may find that sorting does strange things.
          - >-
            Cheers, Ferris
      - by: Rosalind Okwuosa
        paragraphs:
          - >-
            Dear ${owner},
          - >-
            One more finding on ${record} and then I will leave you in peace. Credit notes raised
            under the new version against an invoice from the old one reverse the amount that was
            actually billed, and do not recalculate it. We tried all seventeen of the penny cases
            and each came back to exactly nil. I had been a little worried about those, so please
            pass my thanks to whoever thought of it.
          - >-
            The samples contained no annual plans that run across a leap day. If it is not much
            trouble, five or six of those would round out the set; made-up customers are fine, as
            before. We do our reconciliations in the first week of the month and are fairly
            useless for anything else then, so after the eighth is best.
          - >-
            My working papers for ${record} are filed as ST-WP-219, with the seventeen cases on
            the second tab and the arithmetic written out in full. The office is being repainted
            next week and the phones will be in a box somewhere, but
            rosalind@sedgeandtally.example will find me as usual.
          - >-
            With best wishes, Rosalind Okwuosa, Sedge and Tally Bookkeeping
  - name: wheel-build
    format: ticket
    title: Billing library will not install on the slim image
    domain: varnhollow-packaging.example
    parts:
      - by: Casimir Boateng
        paragraphs:
          - >-
            Logging VP-6620 for ${owner}. The branch for ${record} installs happily on developer
            laptops but stops on the slim container image we maintain for the team, with a long
            complaint that ends in a missing compiler. The main branch builds on the same image
            without trouble, so it is something the upgrade brings with it.
          - >-
            The new major version of the billing library depends on a small native package for
            decimal arithmetic. Its authors publish ready-built files for the common platforms,
            but not for the minimal C library our image uses, so the installer falls back to
            building from source. We leave compilers out of the slim image deliberately, and it
            has never come up before. The useful line is about 200 lines above the end of the
            output, for anyone who goes looking; everything after it is the installer apologising.
          - >-
            I can reproduce it in about twenty seconds with nothing but the lockfile from
            ${record}. Handing over to Yelena for a view on the least ugly way out, as I am on the
            late shift and she has opinions about native packages.
      - by: Yelena Marchetti
        paragraphs:
          - >-
            I do have opinions. I tried two things with ${record}. Moving to the full-size base
            image works at once but takes the result from 118 MB to 427 MB. Building the decimal
            package in a throwaway first stage and carrying over only the finished file gives 121
            MB and adds about a minute to a cold build. I have gone with the second in our draft,
            revision 14 of the image recipe.
          - >-
            There is also a pure fallback inside the library, which it uses silently if the native
            part is absent. A parcel firm we support ended up on a fallback of the same kind by
            accident last autumn. All their tests passed, and then the month-end invoice run,
            normally 25 minutes, was still going at breakfast. Since then I always print which
            implementation got loaded as the last line of the build. It was two days before
            anybody connected the slowness with an image change made three weeks earlier, and by
            then they had doubled the size of the machine twice, to no effect, since the fallback
            only ever uses one core.
          - >-
            Timing on our bench, using the 10,000 dummy subscriptions from the fixtures: 12
            seconds on the main branch, nine seconds on ${record} with the native package, and 104
            seconds with the fallback. The totals were the same in all three, so it is purely a
            matter of speed.
          - >-
            Small thing noticed in passing: the slim image has no time zone data, and the new
            version wants it for working out when a billing day starts. The old one carried its
            own copy. I have added the system package, which costs under 2 MB.
      - by: Casimir Boateng
        paragraphs:
          - >-
            Revision 14 is built for both processor types, and ${record} now installs and starts
            on each. I ran the billing tests inside the container as well as outside, 716 of them,
            with the same result. The lockfile did not need touching, so there is nothing for the
            contributor to rebase.
          - >-
            ${owner}, when you have a moment, could somebody with one of the older laptops try the
            new image? We only have recent machines here, and the last native package we added
            turned out to assume an instruction that a six-year-old processor lacks. Starting the
            service and previewing one invoice would be enough.
          - >-
            I have written to the decimal package's maintainers offering our build recipe, so that
            with luck a later release will not need the extra stage at all. We look over
            workarounds like these every quarter and take out the ones that have expired. The
            reminder is filed under ${record} and VP-6620, so either will find it.
  - name: upgrade-questions
    format: page
    title: Questions plugin authors have asked about the billing upgrade
    domain: lanternfold.example
    parts:
      - heading: Who the page is for
        paragraphs:
          - >-
            We make three small add-ons that sit on top of the billing module, and we have been
            trying them against ${record} since the branch appeared. Other add-on authors kept
            asking us the same things, so the answers are collected here. ${owner} has been kind
            enough to correct two of them, but the page is ours and so are any remaining mistakes.
          - >-
            If your add-on only reads finished invoices through the public interface, you can very
            likely stop reading. Our own reminder mailer is of that kind and needed no changes
            whatever. The people with work to do are those who build invoice lines themselves,
            listen for renewal events, or reach into the library's objects because it was
            convenient at the time.
          - >-
            Everything was checked against the branch as it stood on the twelfth. The pull request
            is still open, so details may move, and we try to go through the answers again each
            Friday.
      - heading: Amounts and currencies
        paragraphs:
          - >-
            Why does adding a number to a price now raise an error? Under ${record} a price is an
            object that knows its currency, and it refuses to be added to a bare number. Wrap the
            number with the currency of the invoice and all is well. We had 23 such places in our
            usage meter, and one of them had been adding a fee in pounds to a total in euros for
            at least a year.
          - >-
            What about currencies with no minor unit? They work properly now, which may break your
            workaround. We used to multiply yen amounts by a hundred on the way in and divide on
            the way out, and on our first run against the branch a test customer was billed
            120,000 for a plan costing 1,200. Search your code for the number 100 and be
            suspicious of every hit.
          - >-
            Do stored amounts need converting? No. The database columns are the same whole numbers
            they always were, and ${record} changes only what you are handed when you read them
            back.
      - heading: Events
        paragraphs:
          - >-
            Why does my renewal handler run before the invoice exists? The old library announced a
            renewal after drawing up the invoice, and the new one announces it first. If you need
            the invoice, listen for the event that says it has been finalised. The change took us
            four lines, and finding it took Bartek most of a wet Sunday, because the handler
            failed without a word.
          - >-
            Are the old event names going away? Not in ${record}. They are still delivered, with a
            warning in the log the first time each is used. The library's authors talk of dropping
            them in the next major version, for which there is no date. We renamed ours straight
            away, mainly because the warnings were burying messages that we actually wanted to
            read.
          - >-
            Can an event arrive twice? It always could, though it was rare enough that many of us
            got away with ignoring it. Each event now carries a stable identifier, so noticing a
            repeat is easy.
      - heading: Trying it yourself
        paragraphs:
          - >-
            The quickest check is to point your development copy at the ${record} branch and bill
            one invented customer through a whole year with the clock sped up. Include an upgrade,
            a pause and a cancellation on the last day of a month. Ours takes about three minutes,
            and it found every problem described on the page except the business with the yen.
          - >-
            Our example add-on, a loyalty discount of about 200 lines, has been updated in a
            single commit so that the before and after are easy to compare. It is listed on our
            downloads page as LF-EX-208. It works with both versions of the library, at the price
            of one rather ugly import at the top.
          - >-
            If you hit something not covered here, drop a line to addons@lanternfold.example with
            the error text and what your add-on does. Please use made-up customers in any example,
            since we like to quote questions more or less as they arrive.
  - name: invoice-compare
    format: readme
    title: Invoice comparison harness for the billing upgrade
    domain: thistlecroft-software.example
    parts:
      - heading: Purpose
        paragraphs:
          - >-
            The harness bills the same invented customers twice, once with the library version on
            the main branch and once with the version proposed in ${record}, and then lists every
            way in which the two sets of invoices differ. We wrote it for ${owner} under work
            order TC-5127. It does not know which answer is right. It only makes sure that nobody
            is surprised by a difference after the fact.
          - >-
            Unit tests were not enough for the job because they check the cases someone thought
            of, mostly one month at a time. Billing faults tend to need a history: a trial, then a
            coupon, then a change of plan two days before the coupon runs out. The harness plays
            out three years for each customer, so small disagreements get the chance to pile up
            into something visible. A credit that is a penny out in the first spring gets carried
            forward, nudges a later invoice just under the minimum that is worth collecting, and
            by the following winter the two versions disagree about whether a bill was due at all.
          - >-
            It is meant to be temporary. Once ${record} is finished with, one way or the other,
            the folder can be deleted without affecting anything else, though Hollis thinks the
            customer generator deserves a second life and will tell you so if asked.
      - heading: Getting started
        paragraphs:
          - >-
            You need the same language version as the main project and about 2 GB of free disk.
            The setup script makes two separate environments, called before and after, and
            installs one version of the library into each from the project's own lockfiles. It
            takes four or five minutes the first time. No database server is required, as each
            side keeps its books in a local file.
          - >-
            Start with the quick set, which is 250 customers and finishes in under a minute. On
            ${record} as it stands you should see a summary ending in nine differences, all
            explained. If you see none at all, the likeliest reason is that both environments got
            the same library version, which happens when the setup script is run before the branch
            has been fetched.
          - >-
            The full set is 20,000 customers and took 22 minutes on the oldest machine in our
            office. It uses every core it can find, and a laptop will get warm enough to notice.
            You can stop it at any time and it will pick up from the last finished customer when
            started again.
          - >-
            On a machine with a case-insensitive disk, two of the fixture files used to collide,
            because we had named one after the Turkish lira in capitals and another with the
            English word try. They have been renamed. If you unpacked the harness before the third
            of the month, fetch it afresh.
      - heading: Where the customers come from
        paragraphs:
          - >-
            Every customer is generated from a seed number, so customer 7012 is the same person
            with the same history on your machine as on ours. No real account was used, even as a
            starting point. The proportions of monthly and annual plans follow a rough description
            that ${owner} gave us over the phone, and after that we deliberately made the
            population a good deal more indecisive than real people are.
          - >-
            About one customer in ten has been written out individually to be difficult. There is
            one who signs up on the last day of January, one who moves country between the invoice
            and the refund, and one who adds and removes the same seat eleven times in an
            afternoon. They live in the folder named pests, each with a sentence on why. Most of
            what we learned about ${record} came from them. Hollis names them after his relatives,
            on the grounds that it makes them easier to remember, so the report will now and then
            inform you that Aunt Philippa has been refunded twice. The ordinary customers have
            only numbers.
          - >-
            Prices are chosen to divide badly. A plan at 12.00 a month hides rounding faults,
            since it splits neatly in so many ways, whereas 19.07 and 7.13 bring them out at once.
            Please resist tidying the price list, however much it looks like somebody leaned on
            the keyboard.
      - heading: What counts as a difference
        paragraphs:
          - >-
            Invoices are paired by customer and billing period, then compared on total, tax, due
            date, currency and the amount of each line. Internal identifiers and creation times
            are ignored, since they never match. Line order is ignored too. The version in
            ${record} puts discounts directly under the item they apply to, and without that
            allowance nearly every invoice with a coupon would be reported.
          - >-
            Wording is compared separately and reported more quietly. The new library says unused
            time where the old one said remaining time, and it writes date ranges with the month
            spelled out. Neither affects what anybody owes, but the support team's saved replies
            quote the old phrases, and the list of changed wording was the part of the report they
            asked to keep.
          - >-
            An invoice that exists on only one side is always shown first, whatever its size.
            Early in the work on ${record} we had 310 of them and a bad half hour, until
            Priyamvada saw that our own fake clock was stopping one second short of the final
            midnight on one side. The remaining one-sided invoices are the free trials with
            nothing to pay, which the old version never wrote out.
      - heading: Reading the report
        paragraphs:
          - >-
            The report is a single page that opens in a browser without a server. Differences are
            grouped by probable cause, with the largest group at the top, and each group shows its
            three simplest examples. Clicking a customer gives their whole history as two columns,
            with the first point of disagreement shaded. Later disagreements for the same customer
            are usually just echoes of the first.
          - >-
            For the latest full run against ${record}, labelled TC-RUN-118, the harness compared
            512,400 pairs of invoices and found 3,106 that differ in amount. All but twelve differ
            by one penny and come from rounding a plan change once instead of twice. Added up
            across three simulated years, the new version bills 2.19 more than the old, on a
            turnover of a little over nine million. The largest gap for any one customer over the
            whole period is four pence, and belongs to somebody who changed plan 26 times. No due
            date moved, and no invoice changed currency.
          - >-
            The twelve larger differences all belong to customers who paused a subscription on the
            very day it renewed. The old library charged for the month and then credited it on the
            following invoice, and the one in ${record} simply does not charge. The customer ends
            up in the same place either way, a month sooner and with less to puzzle over, so we
            have marked the group as explained.
          - >-
            A plain table of the same results is written next to the page for people who would
            sooner use a spreadsheet. Amounts in it are in minor units, so 1907 means nineteen
            pounds and seven pence. More than one reader has had a fright.
      - heading: Explaining a difference
        paragraphs:
          - >-
            Known causes are described in the explanations file, one entry each, with a short test
            that says which differences the entry covers and a sentence or two for humans.
            Anything that no entry claims is listed as unexplained. There are four entries for
            ${record} at present. We write the sentence first and the test second, since a cause
            we cannot put into words is usually two causes.
          - >-
            Keep the tests narrow. On a job for a magazine publisher we once wrote an entry that
            excused any difference of a penny, and felt pleased with how clean the report became.
            Hiding among the real rounding cases was a fault that dropped a penny from every gift
            subscription, every month. It ran for a year and a half, came to about 2,700, and the
            apology letters cost more than the refunds. What stung was that the harness had caught
            it on the very first run and we had told it to be quiet. Our penny entry now applies
            only when the customer changed plan within the period and the unrounded figures agree.
          - >-
            Entries that no longer match anything are listed at the foot of the report in grey.
            Two went grey when the contributor pushed a fix to ${record} for coupons that expire
            at midnight, and we removed them the same day so that the file describes only what is
            still true.
      - heading: Time and calendars
        paragraphs:
          - >-
            Both sides run on a fake clock that jumps from one billing event to the next, which is
            how three years fit into a fraction of a second. The simulated period includes a leap
            day and six changes of the clocks. Customers are spread over five time zones, one of
            them offset by half an hour, because that one has caught something on every billing
            job we have ever done. A renewal that falls in the hour skipped in spring is billed at
            the first moment afterwards by both versions, and one in the repeated autumn hour is
            billed once.
          - >-
            Month ends behave the same before and after ${record}. Somebody who joins on the last
            day of January is billed on the last day of February and then goes back to the end of
            March, without getting stuck on the 28th. We mention it because the library's
            changelog has an alarming entry about anchor dates, which on inspection concerns
            weekly plans, and the project has none.
          - >-
            The harness never reads the real date, so a run made today and a run made next spring
            should agree exactly. If they do not, something has started consulting the wall clock
            behind our backs, and we would be interested to hear which customer showed it.
      - heading: What is not covered
        paragraphs:
          - >-
            Nothing in the harness talks to a card processor or a bank. Every collection succeeds
            or fails according to the customer's script, instantly, which is not how the world
            behaves. The library's changes to late and partial settlement are therefore barely
            exercised, and a clean report on ${record} should not be read as saying anything about
            them.
          - >-
            We compare the figures on an invoice and not its appearance. Priyamvada did look
            through a couple of dozen printed ones out of curiosity and saw nothing amiss, apart
            from a very long company name running into the address box, which it also does on the
            main branch. Tax rates come from a frozen table of eight invented regions, so real
            changes in rates are outside the scope as well.
          - >-
            Speed is recorded but should be taken lightly. The ${record} side finishes roughly a
            fifth sooner in our runs, but both sides spend much of their time writing to a local
            file, and a proper database would change the picture in ways we have not measured.
      - heading: Upkeep and contacts
        paragraphs:
          - >-
            While ${record} is open we rerun the full set on Tuesday and Friday evenings against
            whatever is on the branch, and add a line to the results history with the commit and
            the count of unexplained differences. The count has been nil for the last three runs.
            If it moves, Hollis looks at it the next morning before anything else, generally with
            toast.
          - >-
            New pests are very welcome. Copy the file of an existing one, give it an unused number
            above 9000, and describe what the customer does in order of date. There is no need to
            work out the expected invoices, which is the great comfort of comparing two versions.
            If ${owner} remembers any support cases that made the team groan, those make the best
            material, with the names changed.
          - >-
            The harness was written by Hollis Vandermeer and Priyamvada Rell, who can both be
            reached at harness@thistlecroft-software.example. Mention ${record} and the customer
            number when you write, and we can see exactly what you are seeing within a minute or
            so. The office is shut on Wednesday afternoons, a habit left over from when we shared
            the building with a post office.
